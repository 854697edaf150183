use super::{Card, Seed, shuffle};

/// A deck of any size. The top of the deck is the end of its list.
///
/// ```
/// use cardroom::Deck;
///
/// let mut deck = Deck::default();
/// let before = deck.clone();
/// deck.shuffle();
/// assert!(deck.deal().is_some());
/// assert_eq!((before.len(), deck.len()), (52, 51));
/// assert_eq!(Deck::new(10).len(), 10);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deck<T = Card> {
    cards: Vec<T>,
}

impl Deck {
    /// The first `size` cards in new-deck order, starting over after each 52.
    pub fn new(size: usize) -> Self {
        Self { cards: Card::in_order(size) }
    }
}

impl Default for Deck {
    fn default() -> Self {
        Self::new(52)
    }
}

impl<T> Deck<T> {
    pub fn len(&self) -> usize {
        self.cards.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }

    /// The cards from bottom to top.
    pub fn cards(&self) -> &[T] {
        &self.cards
    }

    /// Shuffles with a seed from the operating system.
    pub fn shuffle(&mut self) {
        shuffle(&mut self.cards, &mut Seed::random().words(&[]));
    }

    /// Takes the top card.
    pub fn deal(&mut self) -> Option<T> {
        self.cards.pop()
    }
}

impl<T> FromIterator<T> for Deck<T> {
    fn from_iter<I: IntoIterator<Item = T>>(cards: I) -> Self {
        Self { cards: cards.into_iter().collect() }
    }
}
