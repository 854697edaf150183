//! Every command: its name, its form, its help, and how its arguments are read. Each game
//! defines its own.

use super::arguments::Arguments;
use super::{Action, Chat, Coach, Command, OwnerCommand, RoomCommand, Verb};
use crate::engine::{Chips, CommandKind, Question, Word};
use crate::protocol::{Code, Error};
use crate::records::KEPT_ROUNDS;

#[derive(Clone, Copy)]
pub(super) struct Spec {
    pub verb: Verb,
    /// Other ways to type it.
    pub aliases: &'static [&'static str],
    /// The form of its arguments.
    pub form: &'static str,
    pub about: &'static str,
    pub reader: Reader,
}

#[derive(Clone, Copy)]
pub(super) enum Reader {
    Own(fn(&mut Arguments<'_>) -> Result<Command, Error>),
    Game(&'static CommandKind),
}

macro_rules! commands {
    ($($name:ident $(| $alias:literal)*, $form:literal, $about:literal, $read:expr;)+) => {
        $(pub const $name: Verb = Verb::new(stringify!($name));)+

        pub(super) const ALL: &[Spec] = &[$(Spec {
            verb: $name, aliases: &[$($alias),*], form: $form, about: $about,
            reader: Reader::Own($read),
        }),+];
    };
}

fn play(action: Action) -> Result<Command, Error> {
    room(RoomCommand::Play(action))
}

fn room(command: RoomCommand) -> Result<Command, Error> {
    Ok(Command::Room(command))
}

fn manage(verb: Verb, command: OwnerCommand) -> Result<Command, Error> {
    room(RoomCommand::Manage(verb, command))
}

// They are tried in order, so the most used come first.
commands! {
    AGAIN, "", "Puts you in the next round. In casino it repeats your last bet.\nIn hold'em it ends a break, or brings the next hand sooner.",
        |_| play(Action::AGAIN);
    JOIN, "[name [room [game] [option=value ...]]]",
        "Takes a seat, in room main unless you name another. A new room opens with the\n\
         game (poker, classic, simple, casino or war) and options that you name:\n  \
         JOIN ann poker\n  \
         JOIN ann casino\n  \
         JOIN ann den casino decks=2 players=3 turn=60 password=plum\n\
         RULES lists a room's options.",
        |words| words.join();
    YES | "y", "", "Takes insurance or plays again, whichever you were asked. Y for short.",
        |_| room(RoomCommand::Answer(true));
    NO | "n", "", "Declines insurance, or quits if you were asked to play again. N for short.",
        |_| room(RoomCommand::Answer(false));
    DEAL, "", "Stops waiting for more players to arrive. Alone at War, plays the dealer.",
        |_| play(Action::Deal);
    REBUY, "", "Brings back your starting chips, when you have less than the minimum bet.\nIn hold'em it tops you up whenever you have fewer, from the next hand.",
        |_| play(Action::Rebuy);
    LOOK, "", "Shows the table, and what you can do now.",
        |_| room(RoomCommand::Look);
    SCORE, "", "Shows everyone's wins, losses and chips.",
        |_| room(RoomCommand::Score);
    STANDINGS, "[ALL]", "Ranks everyone who has played in this room, or in this match. ALL adds up\nall that the room has seen, with the matches won.",
        |words| room(RoomCommand::Standings(words.next_is("all")));
    RECAP, "[n]", "Tells round n of this room again, or else the last one.",
        |words| room(RoomCommand::Recap(words.optional()?));
    WHO, "", "Lists who is in the room, and who owns it.",
        |_| room(RoomCommand::Who);
    SITOUT, "", "Keeps your seat and chips for 30 minutes, while the others play on.\nBET or AGAIN brings you back.",
        |_| play(Action::SitOut);
    KICK, "name [OFF]", "In your own room, puts a player out once their hands are over, and keeps them\nout. OFF lets them come back.",
        |words| manage(KICK, OwnerCommand::Kick(words.name()?, words.on_unless_off()?));
    LOCK, "", "Closes your room to all who have not been in it. UNLOCK opens it again.",
        |words| manage(LOCK, OwnerCommand::Lock(words.on_unless_off()?));
    UNLOCK, "", "Opens your room to newcomers again.",
        |_| manage(UNLOCK, OwnerCommand::Lock(false));
    PAUSE, "[OFF]", "Deals no new round in your room, until PAUSE OFF.",
        |words| manage(PAUSE, OwnerCommand::Pause(words.on_unless_off()?));
    OWNER, "name", "Hands your room over to that player.",
        |words| manage(OWNER, OwnerCommand::HandOver(words.name()?));
    KEEP, "[OFF]", "Keeps your room for good, and not just for 7 days after its last use. You must\nbe registered, and can keep three.",
        |words| manage(KEEP, OwnerCommand::Keep(words.on_unless_off()?));
    SET, "[game] option=value ...",
        "Changes your room's rules from the next round, as in SET turn=60. A new game,\n\
         or a change during a match, starts everyone level.\n\
         SET password=WORD changes the password, and with no word removes it.",
        |words| manage(SET, OwnerCommand::Set(Box::new(words.changes()?), None));
    RESET, "", "Closes your room's standings and any match, and starts everyone level.",
        |_| manage(RESET, OwnerCommand::Reset);
    MERGE, "old new", "In your own room, gives an absent player's row and chips to one who is here.",
        |words| manage(MERGE, OwnerCommand::Merge(words.name()?, words.name()?));
    STACK, "name n", "Between hands of hold'em in your own room, sets that player's chips. The\ndifference counts as bought.",
        |words| {
            let (name, chips) = (words.name()?, Chips::typed(&words.required::<String>()?));
            manage(STACK, OwnerCommand::Stack(name, chips.ok_or_else(|| words.usage())?))
        };
    ROOMS, "[room]", "Lists your own rooms, and the open ones that have no password. With a name,\nit tells whether that room can be entered.",
        |words| words.optional().map(Command::Rooms);
    RULES, "", "Explains this room's game, and lists its options.",
        |_| room(RoomCommand::Rules);
    HELP | "?", "[command|topic]", "Lists the commands, or explains one, or a game.",
        |words| words.help_topic().map(Command::Help);
    WATCH, "room [password=WORD]", "Looks on at a room without a seat.",
        |words| words.watch();
    SAY, "text", "Says something to the room.",
        |words| room(RoomCommand::Say(Chat::new(words.rest()).ok_or_else(|| words.usage())?));
    IGNORE, "name [OFF]", "Hides that player's chat from you. OFF shows it again.",
        |words| Ok(Command::Ignore(words.name()?, words.on_unless_off()?));
    REPORT, "name [reason]", "Tells the server's operators about that player, and what they last said here.",
        |words| Ok(Command::Report(words.name()?, Chat::new(words.rest())));
    LEAVE, "", "Leaves the room. A hand in play stands, and a game of War is forfeited.",
        |_| Ok(Command::Leave);
    QUIT, "", "Leaves the room and disconnects.",
        |_| Ok(Command::Quit);
    MODE, "TEXT|COLOR|JSON", "Chooses plain text, text in color, or JSON lines for programs.",
        |words| words.required().map(Command::Mode);
    RESUME, "key", "Brings back your name, seat, hand and score, with the key that you were given.",
        |words| words.resume();
    REGISTER, "", "Keeps your name, chips and score for good, under a new key.",
        |_| Ok(Command::Register);
    KEY, "[SPARE]",
        "Shows your key again. SPARE gives a registered player a further key, for\nanother device.",
        |words| match words.optional::<String>()? {
            Some(word) if !word.eq_ignore_ascii_case("spare") => Err(words.usage()),
            word => Ok(Command::Key { spare: word.is_some() }),
        };
    PASSWORD, "words", "Registers you, with a password of 8 characters or more for LOGIN.",
        |words| words.password().map(Command::Password);
    LOGIN, "name password", "Brings back your name, seat, hand and score, with your password.",
        |words| {
            let name = words.required::<String>()?.parse().ok();
            Ok(Command::Login(name, words.password()?))
        };
    UNREGISTER, "name", "Deletes all that is stored of you, for good. The name is your own.",
        |words| words.optional().map(Command::Unregister);
    LINK, "[OFF]", "Links this connection's SSH key to you, so that connecting with it brings you\nback. OFF unlinks it.",
        |words| words.on_unless_off().map(Command::Link);
    TOP, "[chips|wins|skill] [game]",
        "Ranks registered players by chips won, hands won, or how little their\nmistakes cost. TOP contest ranks the students in a contest.",
        |words| match words.next_is("contest") {
            true => Ok(Command::Leaderboard),
            false => Ok(Command::Top(words.next_if_parses(), words.optional()?)),
        };
    ATTEMPT, "[FINAL]",
        "Starts your attempt at the class contest. RESUME with your key first.\nIn a contest with finals, only ATTEMPT FINAL counts.",
        |words| Ok(Command::Attempt(words.optional()?.unwrap_or_default()));
    HISTORY, "[n]", "Shows a registered player's last n rounds: 10, or up to 1000.",
        |words| {
            let count = words.optional::<std::num::NonZeroU32>()?;
            Ok(Command::History(count.map_or(10, u32::from).min(KEPT_ROUNDS)))
        };
    CUT, "word", "Mixes your word into the next shuffle, so the server alone cannot choose it.",
        |words| {
            let cut = words.optional::<String>()?.unwrap_or_default().parse();
            play(Action::Cut(cut.map_err(|error| Error::new(Code::BadArgument, error))?))
        };
    HINT, "[COUNT]", "Shows what each of your moves is worth, and which is best: by basic strategy,\nor with COUNT, for the cards left. In hold'em it gives your chances, and those\nthat a call needs.",
        |words| room(RoomCommand::Ask(Question::Hint { by_count: words.next_is("count") }));
    COACH, "ON|OFF|COUNT", "Points out each mistake of yours, and what it costs: by basic strategy, or\nwith COUNT, for the cards left.",
        |words| Ok(Command::Coach(match words.next_is("count") {
            true => Coach::Count,
            false if words.switch()?.ok_or_else(|| words.usage())? => Coach::On,
            false => Coach::Off,
        }));
    COUNT, "[n]", "Gives blackjack's Hi-Lo count, and between rounds what the next is worth.\nWith your own running count, it checks that. HELP counting explains.",
        |words| room(RoomCommand::Ask(Question::Count(words.optional()?)));
    CHART, "", "Shows basic strategy for this table's rules, with your hand marked.",
        |_| room(RoomCommand::Ask(Question::Chart));
    DRILL, "[hard|soft|pairs|mistakes]", "Takes you to a table of your own, with this room's rules and the coach on,\nthat deals only such hands. It is unrated.",
        |words| Ok(Command::Drill(words.optional()?.unwrap_or(Word::new("all"))));
    REVIEW, "", "Lists your mistakes in this room, the costliest first.",
        |_| Ok(Command::Review);
    BOT, "[OFF]", "Seats a house player. OFF dismisses them all.",
        |words| play(if words.on_unless_off()? { Action::SeatHouse } else { Action::DismissHouse });
    INVITE, "[QR]",
        "Shows how a friend gets to this table, without being told any password.\n\
         QR adds a code for a phone to scan.",
        |words| words.invite();
    PING, "", "Gets an answer, and keeps a quiet connection open.",
        |_| Ok(Command::Ping);
}
