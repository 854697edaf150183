//! The journal, and each player's history.

use super::*;

#[tokio::test]
async fn a_full_journal_is_filed_and_each_player_keeps_the_latest_thousand() {
    let store = in_memory();
    let (rare, regular) = (enrol(&store, "rare").await, enrol(&store, "regular").await);
    let full = journal::FULL as u32;
    let latest = |last| (1..=last).rev().take(1000).map(round).collect::<Vec<_>>();
    save(&store, &mut room("den", &[]), rounds(rare, 1..=1)).await;
    save(&store, &mut room("den", &[]), rounds(regular, 1..=5)).await;
    assert_eq!(store.history(regular, 1000).await.unwrap(), latest(5));

    save(&store, &mut room("den", &[]), rounds(regular, 6..=full)).await;
    // These take the rows of the journal in which the first six were seen.
    save(&store, &mut room("den", &[]), rounds(regular, full + 1..=full + 9)).await;
    assert_eq!(store.history(regular, 1000).await.unwrap(), latest(full + 9));
    assert_eq!(store.history(regular, 3).await.unwrap(), latest(full + 9)[..3]);
    assert_eq!(store.history(rare, 1000).await.unwrap(), [round(1)]);
    assert_eq!([count(&store, "journal").await, count(&store, "history").await], [9, 1 + 1000]);
}
