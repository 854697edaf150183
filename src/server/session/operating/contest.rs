//! `EXTEND` and `LEAGUE`.

use jiff::Timestamp;

use super::Desk;
use crate::engine::Name;
use crate::games::league;
use crate::protocol::{ContestOrder, Error, Extension};
use crate::server::contests::Contest;
use crate::server::refusing::{bad_argument, not_allowed};

impl Desk<'_> {
    pub(super) async fn run_contest(&self, order: ContestOrder) -> Result<String, Error> {
        let contest = self.services.contest.get();
        let contest = contest
            .ok_or_else(|| not_allowed("this server has no contest. Start it with --contest"))?;
        let hall = || {
            contest
                .hall()
                .ok_or_else(|| not_allowed(format!("a league needs --rules {}", league::GAME)))
        };
        match order {
            ContestOrder::Extend(name, extension) => self.extend(contest, &name, extension).await,
            ContestOrder::League => hall()?.start().await,
            ContestOrder::CancelLeague => hall()?.cancel().await,
        }
    }

    async fn extend(
        &self,
        contest: &Contest,
        name: &Name,
        extension: Extension,
    ) -> Result<String, Error> {
        let (store, player) = (&self.services.store, self.find(name).await?.player);
        let (name, row) = (player.name(), player.row);
        if store.eligibility(row).await?.is_none() {
            return Err(bad_argument(format!("{name} is not on the class list")));
        }
        let usual =
            || contest.deadline(None).ok_or_else(|| not_allowed("the contest has no deadline"));
        let until = match extension {
            Extension::Final if store.restore_final(row).await? => {
                return Ok(format!("{name} may start one more final."));
            }
            Extension::Final => return Err(not_allowed(format!("{name} has not used a final"))),
            Extension::Off => None,
            Extension::By(time) => {
                let from = usual()?.max(Timestamp::now()).as_second();
                Some(Timestamp::from_second(from + time.as_secs() as i64).map_err(not_allowed)?)
            }
            Extension::To(time) if time > usual()? => Some(time),
            Extension::To(_) => {
                return Err(not_allowed("that is no later than the contest's deadline"));
            }
        };
        let deadline = Contest::in_words(until.map_or_else(usual, Ok)?);
        contest.extend(row, until).await?;
        Ok(format!("{name} has until {deadline}."))
    }
}
