//! A closer look at a board that has doubtful cells.

use super::camera;
use super::doubts::{doubtful_cells, doubtful_sums};
use super::tracker::Tracker;
use crate::error::Result;
use crate::tab::{Adjustment, Look};
use board::CellSet;
use vision::{Reading, Scanner};

/// A close-up has cells of about this many pixels. It is always somewhat larger than the original.
const CLOSE_UP_CELL: f32 = 110.0;

/// Has the page draw the board larger and without clutter, and remembers what the cells then show. It gives the reading
/// of the close-up, if that is clear.
pub async fn look_closer(tracker: &mut Tracker<'_>) -> Result<Option<Reading>> {
    let before = tracker.observe(Look::default()).await?;
    let side = before.layout.side();
    let zoom = (side.get() as f32 * CLOSE_UP_CELL / before.board().width / before.state.ratio).clamp(1.3, 5.0);
    tracker.tab.adjust(Adjustment::Unclutter(true)).await?;
    let close_up = camera::whole(tracker.tab, &before.state, Some(zoom)).await;
    tracker.tab.adjust(Adjustment::Unclutter(false)).await?;
    let close_up = close_up?;
    let Ok(reading) = Scanner::shared().read(&close_up, &before.layout.lattice_in(&close_up)) else {
        return Ok(None);
    };

    let after = tracker.observe(Look::default()).await?;
    if after.layout.side() != side {
        return Ok(None);
    }
    let unchanged: CellSet = side.cells().iter().filter(|&cell| before[cell].hash == after[cell].hash).collect();
    // A caret may have blinked meanwhile.
    let changed = side.cells() - unchanged - CellSet::from_iter(after.focus());
    let is_same_board = changed.iter().all(|cell| before[cell].content() == after[cell].content())
        && before.state.person_inputs == after.state.person_inputs;
    // A digit that was entered meanwhile may be animated, and reach over the cells around it in the close-up only.
    let around: CellSet = changed.iter().map(|cell| side.surroundings(cell)).collect();
    for cell in unchanged - around - doubtful_cells(&reading) {
        tracker.cells.correct(after[cell], *reading.cell(cell));
    }
    Ok(Some(reading).filter(|reading| (doubtful_cells(reading) | doubtful_sums(reading)).is_empty() && is_same_board))
}
