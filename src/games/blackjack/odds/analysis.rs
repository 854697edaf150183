//! The value of every move in every position under one set of rules.

use super::column::{BUST, Column};
use super::counts::{Counts, POINTS, TEN, each_value, slot};
use super::dealer::Dealer;
use super::hands::{HandId, Hands};
use super::peek::Peek;
use super::split::Splitter;
use crate::cards::{Card, Rank, Suit};
use crate::engine::{Advice, Chips};
use crate::games::blackjack::{Decision, Hand, Move, Moves, Rules};

/// The five ways to play a hand from best to worst, then likewise the two answers to insurance.
type Ranking = [Move; 7];

/// All that is known about playing against one up card.
#[derive(Debug)]
struct UpCard {
    column: Column,
    /// By the pair's value, if the rules allow splits.
    splits: Option<[f64; 10]>,
}

/// Two cards and an up card, as a round can start.
#[derive(Clone, Debug)]
pub struct Opening {
    pub hand: Hand,
    pub up: Rank,
    /// The chance of this deal, with the two cards in either order.
    pub chance: f64,
    pub values: Advice,
}

/// Exact values for one set of rules. Making one takes some CPU; asking it takes next to none.
#[derive(Debug)]
pub struct Analysis {
    rules: Rules,
    shoe: Counts,
    hands: Hands,
    up_cards: [UpCard; 10],
    /// By hand and up card.
    rankings: Vec<[Ranking; 10]>,
}

impl Analysis {
    pub fn new(rules: &Rules) -> Self {
        let (shoe, hands) = (Counts::shoe(rules.decks), Hands::of_player(rules.aces));
        let up_cards = each_value(|up| UpCard::solve(rules, &hands, up, shoe.without(up)));
        let mut analysis = Self { rules: *rules, shoe, hands, up_cards, rankings: Vec::new() };
        analysis.rankings =
            analysis.hands.iter().map(|(id, _)| each_value(|up| analysis.rank(id, up))).collect();
        analysis
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// What best play returns on a round from a fresh shoe, in percent of the initial bet.
    pub fn return_percent(&self) -> f64 {
        100.0 * self.openings().map(|deal| deal.chance * self.before_peek(&deal)).sum::<f64>()
    }

    /// The value of each move that `decision` offers.
    pub fn values(&self, decision: &Decision) -> Advice {
        let (hand, up) = (self.hands.find(decision.hand.cards()), decision.up.points());
        let value = |action| hand.map_or(Some(BUST), |hand| self.value(hand, up, action));
        decision.moves.iter().filter_map(|action| Some((action, value(action)?))).collect()
    }

    /// Every move, such that the first one on offer is the best. It is quicker than `values`.
    pub fn ranking(&self, hand: &Hand, up: Card) -> &[Move] {
        let id = self.hands.find(hand.cards());
        id.map_or(&Move::ALL, |id| &self.rankings[id.index()][slot(up.points())])
    }

    /// All 550 starts of a round, from two aces to two tens, each against 2 to ten and then an ace.
    ///
    /// The table asks nothing of a two-card 21, but like published charts this one says what the
    /// other moves would be worth.
    pub fn openings(&self) -> impl Iterator<Item = Opening> {
        let pairs = POINTS.flat_map(|low| (low..=TEN).map(move |high| [low, high]));
        pairs.flat_map(move |cards| {
            POINTS.cycle().skip(1).take(10).map(move |up| self.opening(cards, up))
        })
    }

    fn opening(&self, [low, high]: [u8; 2], up: u8) -> Opening {
        let card = |points| Card::new(Rank::ALL[slot(points)], Suit::Spades);
        let hand = Hand::of(&[card(low), card(high)], self.rules.aces);
        let live = !hand.total().is_bust();
        let moves = Moves::default()
            .with(Move::Hit, live)
            .with(Move::Stand, true)
            .with(Move::Double, self.rules.double.allows(hand.total()))
            .with(Move::Split, hand.is_pair() && self.rules.hands > 1)
            .with(Move::Surrender, self.rules.surrender);

        let (orders, shoe) = (if low == high { 1.0 } else { 2.0 }, self.shoe.without(up));
        let chance =
            orders * self.shoe.chance(up) * shoe.chance(low) * shoe.without(low).chance(high);
        let values = self.values(&Decision { hand, up: card(up), moves });
        Opening { hand, up: card(up).rank(), chance, values }
    }

    /// The value of a deal while the dealer may still turn out to have a blackjack.
    fn before_peek(&self, opening: &Opening) -> f64 {
        let seen = Counts::of_cards(opening.hand.cards()).with(opening.up.points());
        let peeked = Peek::new(&self.rules, opening.up.points()).chance(self.shoe.less(seen));
        let against_blackjack = if opening.hand.is_two_card_21() { 0.0 } else { -1.0 };
        peeked * against_blackjack
            + (1.0 - peeked) * opening.values.best().map_or(0.0, |(_, value)| value)
    }

    /// `None` for a move that such a hand never has.
    fn value(&self, id: HandId, up: u8, action: Move) -> Option<f64> {
        let (hand, UpCard { column, splits }) = (&self.hands[id], &self.up_cards[slot(up)]);
        let two_cards = hand.drawn.size() == 2;
        match action {
            Move::Stand if self.rules.naturals && two_cards && hand.total.points == 21 => {
                let bet = Chips::whole(1);
                Some(self.rules.pays.on(bet).tenths() as f64 / bet.tenths() as f64)
            }
            Move::Stand => Some(column[id].stand),
            Move::Hit => Some(column[id].hit),
            Move::Double if two_cards => Some(column[id].double),
            Move::Split if two_cards => {
                let pair = POINTS.into_iter().find(|&points| hand.drawn.count(points) == 2)?;
                splits.map(|splits| splits[slot(pair)])
            }
            Move::Surrender if two_cards => Some(-0.5),
            Move::Insure => Some(self.insurance(hand.drawn.with(up))),
            Move::Decline => Some(0.0),
            _ => None,
        }
    }

    /// Half a bet, at 2:1, that the hole card is a ten.
    fn insurance(&self, seen: Counts) -> f64 {
        let ten = self.shoe.less(seen).chance(TEN);
        0.5 * (2.0 * ten - (1.0 - ten))
    }

    fn rank(&self, hand: HandId, up: u8) -> Ranking {
        let value = |action| self.value(hand, up, action).unwrap_or(f64::MIN);
        let mut ranking = Move::ALL.map(|action| (action, value(action)));
        let (plays, insurance) = ranking.split_at_mut(5);
        for moves in [plays, insurance] {
            moves.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        ranking.map(|(action, _)| action)
    }
}

impl UpCard {
    /// `shoe` lacks only the up card.
    fn solve(rules: &Rules, hands: &Hands, up: u8, shoe: Counts) -> Self {
        let dealer = &mut Dealer::new(rules, up);
        let column = Column::solve(hands, dealer, shoe);
        let mut splitter = Splitter::new(rules, hands, &column, dealer);
        let splits = (rules.hands > 1).then(|| each_value(|pair| splitter.value(pair, shoe)));
        Self { column, splits }
    }
}
