use super::Card;
use super::shuffle::{Words, pick_last, shuffle};

/// While a card lies face down, this many stay undealt, so that counting cannot name it.
pub const COVER: usize = 10;

/// Cards to deal from, shuffled lazily: one swap for each card dealt.
///
/// `cards` holds the undealt cards, then those on the table, then the discards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shoe<W> {
    cards: Vec<Card>,
    words: W,
    undealt: usize,
    discards_from: usize,
    /// Cards that were on the table at a refill. They are discards once that round is over.
    outside: Vec<Card>,
    outside_on_table: bool,
    /// The order is already final, because cards were stacked.
    fixed: bool,
    /// The cards no longer add up to whole decks, so the shoe must not start another round.
    mixed: bool,
    decks: u8,
}

impl<W: Words> Shoe<W> {
    pub fn new(decks: u8, words: W) -> Self {
        let cards = Card::in_order(52).repeat(decks.into());
        Self {
            undealt: cards.len(),
            discards_from: cards.len(),
            cards,
            words,
            outside: Vec::new(),
            outside_on_table: false,
            fixed: false,
            mixed: false,
            decks,
        }
    }

    /// Moves `top` to the top, in dealing order, and skips any card that the shoe lacks.
    pub fn stack(&mut self, top: &[Card]) {
        shuffle(&mut self.cards[..self.undealt], &mut self.words);
        self.fixed = true;
        let mut end = self.undealt;
        for &card in top {
            if let Some(at) = self.cards[..end].iter().rposition(|&c| c == card) {
                self.cards[at..end].rotate_left(1);
                end -= 1;
            }
        }
    }

    pub fn remaining(&self) -> usize {
        self.undealt
    }

    pub fn undealt(&self) -> &[Card] {
        &self.cards[..self.undealt]
    }

    pub fn dealt(&self) -> usize {
        self.cards.len() - self.undealt
    }

    /// Whether a round that wants `least` cards in the shoe needs a new one.
    pub fn is_spent(&self, least: usize) -> bool {
        self.undealt < least || self.mixed
    }

    /// Whether the next card needs a refill first.
    pub fn is_dry(&self, card_face_down: bool) -> bool {
        self.undealt <= COVER && (card_face_down || self.undealt == 0)
    }

    /// Deals the next card. The shoe must not be dry.
    #[inline(always)]
    pub fn deal(&mut self) -> Card {
        let undealt = &mut self.cards[..self.undealt];
        let top = undealt.len() - 1;
        let pick = if self.fixed { top } else { pick_last(undealt.len(), &mut self.words) };
        let card = undealt[pick];
        undealt.swap(pick, top);
        self.undealt = top;
        card
    }

    /// Ends a round: the cards on the table become discards.
    pub fn discard_table(&mut self) {
        self.discards_from = self.undealt;
        self.outside_on_table = false;
    }

    /// Starts over with the undealt cards and the discards, or with new decks if there are no
    /// discards. Returns the cards that went in, sorted.
    #[cold]
    pub fn refill(&mut self) -> &[Card] {
        let mut cards = self.cards.split_off(self.discards_from);
        if !self.outside_on_table {
            cards.append(&mut self.outside);
        }
        if cards.is_empty() {
            cards = Card::in_order(usize::from(self.decks) * 52);
            self.mixed = true;
        }
        self.outside.extend(self.cards.drain(self.undealt..));
        self.outside_on_table = true;
        self.cards.append(&mut cards);
        self.cards.sort_unstable();
        self.fixed = false;
        self.rewind();
        &self.cards
    }

    /// Takes every card back between rounds, for a new shoe from the same stream of words.
    pub fn gather(&mut self) {
        if self.mixed || !self.outside.is_empty() {
            self.cards = Card::in_order(usize::from(self.decks) * 52);
            self.outside.clear();
            self.mixed = false;
        }
        self.rewind();
    }

    fn rewind(&mut self) {
        self.undealt = self.cards.len();
        self.discards_from = self.undealt;
    }

    /// The stream that shuffles this shoe.
    pub fn words(&mut self) -> &mut W {
        &mut self.words
    }

    /// Every card that is not on the table, or `None` once new decks were mixed in.
    #[cfg(test)]
    pub fn off_table(&self) -> Option<Vec<Card>> {
        let outside = if self.outside_on_table { &[][..] } else { &self.outside };
        let parts = [&self.cards[..self.undealt], &self.cards[self.discards_from..], outside];
        (!self.mixed).then(|| parts.concat())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cards::{HashWords, Seeds};
    use crate::testing::{cards, seeded};

    fn words(seed: u64) -> HashWords {
        Seeds::repeatable(seed, "shoe").draw().words(&[])
    }

    fn deal(shoe: &mut Shoe<HashWords>, count: usize) -> Vec<Card> {
        (0..count).map(|_| shoe.deal()).collect()
    }

    #[test]
    fn six_decks_hold_each_card_six_times() {
        let mut shoe = Shoe::new(6, words(1));
        assert_eq!(shoe.remaining(), 312);
        let dealt = deal(&mut shoe, 312);
        for card in Card::in_order(52) {
            assert_eq!(dealt.iter().filter(|&&c| c == card).count(), 6);
        }
    }

    #[test]
    fn dealing_lazily_gives_the_order_of_the_whole_shuffle() {
        let mut whole = Card::in_order(104);
        shuffle(&mut whole, &mut words(2));
        whole.reverse();
        assert_eq!(deal(&mut Shoe::new(2, words(2)), 104), whole);
    }

    #[test]
    fn stacking_moves_cards_and_adds_none() {
        let mut shoe = Shoe::new(1, words(3));
        shoe.stack(&cards("3C AH 3C 7S"));
        let mut dealt = deal(&mut shoe, 52);
        assert_eq!(dealt[..3], cards("3C AH 7S"));
        dealt.sort();
        assert_eq!(dealt, Card::in_order(52));
    }

    #[test]
    fn ten_cards_cover_a_face_down_card_and_go_into_the_refill() {
        let mut shoe = Shoe::new(1, words(4));
        deal(&mut shoe, 30);
        shoe.discard_table();
        deal(&mut shoe, 11);
        assert!(!shoe.is_dry(true));
        shoe.deal();
        assert!(shoe.is_dry(true) && !shoe.is_dry(false));
        assert_eq!(shoe.refill().len(), 30 + 10);
    }

    #[test]
    fn without_discards_new_decks_see_out_the_round() {
        let mut shoe = Shoe::new(1, words(5));
        deal(&mut shoe, 52);
        assert_eq!(shoe.refill(), Card::in_order(52));
        assert!(shoe.is_spent(0));
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn refills_neither_lose_nor_repeat_a_card(
            seed: u64,
            rounds in prop::collection::vec((1..=40usize, any::<bool>()), 1..20),
        ) {
            let mut shoe = Shoe::new(1, words(seed));
            for (count, face_down) in rounds {
                let mut table = Vec::new();
                for _ in 0..count {
                    if shoe.is_dry(face_down) {
                        shoe.refill();
                    }
                    table.push(shoe.deal());
                }
                table.extend(shoe.off_table().unwrap());
                table.sort();
                prop_assert_eq!(table, Card::in_order(52));
                shoe.discard_table();
            }
        }
    }
}
