//! What `HELP` teaches of blackjack, for someone who has never played.

use crate::engine::Lesson;

pub const LESSONS: &[Lesson] = &[
    Lesson {
        topics: &["blackjack", "21", "classic", "game", "play", "beginner"],
        text: "\
Blackjack: get closer to 21 than the dealer, without going over. You play
against the dealer only, never against the others at the table.
  Cards   2 to 10 count as shown, and jacks, queens and kings 10. An ace is 11,
          or 1 if 11 is too much. While it is 11, your total is called soft.
  You     get two cards, and see one of the dealer's. HIT takes another, as
          often as you like, and STAND stops. Over 21 you bust, and lose.
  Dealer  plays last, and must draw until 17 or more. If the dealer busts or
          ends lower than you, you win. A tie is a push: nobody wins.
  21 in your first two cards is a blackjack, and beats any other hand.
To start with: stand on 17 or more, and on 12 or more if the dealer shows 2 to
6. Otherwise hit. HINT gives the best move, and HELP casino explains chips.",
    },
    Lesson {
        topics: &["casino", "chips", "money", "bets", "betting", "moves"],
        text: "\
Casino is blackjack for play money (new to it? Type HELP blackjack). You start
with 1000 chips, and BET before each round. A win pays as much as you bet, and
a blackjack half as much again. Besides HIT and STAND, on two cards you can:
  DOUBLE     your bet, for exactly one more card. Good on 10 or 11.
  SPLIT      a pair into two hands, each with your bet. Good with aces or 8s.
  SURRENDER  the hand, and get half of your bet back.
When the dealer shows an ace, you are offered insurance: see HELP insurance.
If you run out of chips, REBUY brings you back to 1000.",
    },
    Lesson {
        topics: &["insurance"],
        text: "\
When the dealer shows an ace, you are offered insurance: a side bet, of half
your bet, that the face-down card makes a blackjack. If it does, insurance pays
2:1, which makes up for the hand that you lose. If not, the side bet is lost
and the hand goes on. Type INSURE to take it, or DECLINE. It wins less than one
time in three, so decline, unless over a third of the unseen cards are tens.",
    },
    Lesson {
        topics: &[
            "options", "option", "decks", "ties", "soft17", "das", "hands", "pays", "charlie",
        ],
        text: "\
A new room takes options, as in JOIN ann den casino decks=2. RULES lists yours.
  decks=1 to 8, reshuffle=N    the shoe: see HELP reshuffle
  soft17=stand|hit             what the dealer does on a soft 17
  ties=push|player|dealer      who wins on equal totals
In casino only:
  pays=3:2|6:5|1:1, min, max   what a blackjack pays, and the limits of a bet
  double=any|9-11|10-11|no     which hands may double; das=no bars split ones
  hands=1 to 4                 the most hands that splits can make
  resplit-aces, hit-split-aces yes lets split aces split again, or draw
  hole=peek|none, surrender=yes|no|early   see HELP peek
  charlie=5|6|7                an unsplit hand of so many cards wins",
    },
    Lesson {
        topics: &["peek", "hole", "european", "early", "late"],
        text: "\
In casino the dealer takes a face-down hole card, and with an ace or a ten up
peeks at it. A blackjack ends the round there, before you can stake more.
With hole=none, as in Europe, the second card comes after everyone has played,
and a blackjack takes what you doubled and split too.
SURRENDER gives up half of your bet. Usually it is late: a dealer's blackjack
still takes it all. With surrender=early you keep half whatever the dealer has.",
    },
    Lesson {
        topics: &["reshuffle", "shuffle", "penetration"],
        text: "\
Cards are dealt from one shoe, round after round, until the cut card comes:
with reshuffle=78, until fewer than 78 are left. The next round then gets a new
shoe. In casino that is a quarter of the shoe, unless the room says otherwise.
With reshuffle=always every round has a new shoe, and counting gains nothing.",
    },
    Lesson {
        topics: &["counting", "hi-lo", "hilo"],
        text: "\
Tens and aces left in the shoe help you, and low cards help the dealer. To keep
the Hi-Lo count, start each shoe at 0. Add 1 for each 2 to 6 that you see, and
take 1 off for each ten-value or ace. The true count is that per deck left.
  COUNT 3      checks your running count. COUNT alone tells it, and your edge
  HINT COUNT   values your moves for the cards that are really left
  COACH COUNT  judges every move of yours by them
  CHART        shows basic strategy, which is best for a new shoe
  DRILL        practises it, at a table of your own",
    },
    Lesson {
        topics: &["simple"],
        text: "\
Simple is blackjack (see HELP blackjack) with fewer rules: an ace is always 11,
21 in two cards is nothing special, and you win ties.",
    },
    Lesson {
        topics: &["cards", "ace", "aces", "soft", "hard", "bust", "push", "dealer", "shoe"],
        text: "\
10H, QS  the 10 of Hearts, the Queen of Spades. C is Clubs, and D Diamonds
soft     a total with an ace counted as 11. One more card cannot bust it,
         since the ace can drop to 1. Any other total is hard
bust     over 21. The hand has lost, even if the dealer busts later
push     a tie. You keep your bet
dealer   the one whom everybody plays against, and who must draw to 17
shoe     the shuffled cards that are dealt from",
    },
];
