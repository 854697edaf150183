//! A bound on the handshakes that are under way.

use parking_lot::Mutex;
use tokio::sync::oneshot;

use crate::server::connection::admission::Origin;
use crate::server::sharing::oldest_of_greediest;

/// A whole class may be reading its client's question about the host key.
const MOST: usize = 512;

/// The oldest is first.
#[derive(Default)]
pub struct Handshakes(Mutex<Vec<(Option<Origin>, oneshot::Sender<()>)>>);

impl Handshakes {
    /// Counts one for as long as the result is kept, which is ready once it has to make way: as
    /// the oldest from the address that has the most.
    pub fn begin(&self, origin: Option<Origin>) -> oneshot::Receiver<()> {
        let ((place, displaced), under_way) = (oneshot::channel(), &mut *self.0.lock());
        under_way.retain(|(_, place)| !place.is_closed());
        under_way.push((origin, place));
        if under_way.len() > MOST {
            under_way.remove(oldest_of_greediest(under_way.iter().map(|(origin, _)| *origin)));
        }
        displaced
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot::error::TryRecvError;

    use super::*;

    #[test]
    fn a_flood_displaces_only_its_own_and_one_that_has_ended_leaves_its_place() {
        let handshakes = Handshakes::default();
        let from = |last| handshakes.begin(Origin::of([192, 0, 2, last].into()));
        let stays =
            |place: &mut oneshot::Receiver<()>| place.try_recv() == Err(TryRecvError::Empty);
        let mut honest = from(1);
        let mut flood: Vec<_> = (0..600).map(|_| from(2)).collect();
        assert!(stays(&mut honest));
        assert_eq!(flood.iter_mut().position(stays), Some(600 - 511));

        drop(honest);
        let _newcomer = from(3);
        assert_eq!(flood.iter_mut().position(stays), Some(600 - 511));
    }
}
