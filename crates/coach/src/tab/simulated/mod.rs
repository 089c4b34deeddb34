//! A page with no browser, on which time passes only when it is spent. Real pictures of it are read by the real model.

mod game;
mod paint;
mod scenario;
mod world;

use std::cell::{RefCell, RefMut};
use std::time::{Duration, Instant};

use image::{RgbImage, imageops};

use super::state::Mistakes;
use super::{Adjustment, Control, Input, Label, Labels, Look, NotesToggle, PageState, Pin, Tab};
use crate::area::{Area, Spot};
use crate::eyes::camera::crop;
use crate::{Obstacle, Result};
use board::{Cell, Digit};
use game::Action;
use paint::{BOARD, WINDOW};
pub use scenario::{Entry, Highlights, Scenario, Toggle};
pub use world::{Hazard, World};

const TOGGLE: Area = Area { left: 400.0, top: 330.0, width: 30.0, height: 30.0 };

pub struct SimulatedTab {
    pub world: RefCell<World>,
    start: Instant,
    pinned: RefCell<Option<Area>>,
    /// The last painting and its number.
    painted: RefCell<Option<(usize, RgbImage)>>,
}

impl SimulatedTab {
    pub fn new(scenario: &Scenario) -> Self {
        let world = RefCell::new(World::new(scenario));
        Self { world, start: Instant::now(), pinned: RefCell::default(), painted: RefCell::default() }
    }

    /// The page, a moment later. Like a real one, it does not answer while it has a prompt open.
    fn page(&self) -> Result<RefMut<'_, World>> {
        let mut world = self.world.borrow_mut();
        world.tick();
        if world.game.prompt.is_some() { Err(Obstacle::Dialog("Enter a digit".into()).into()) } else { Ok(world) }
    }

    fn picture(&self, world: &mut World) -> RgbImage {
        let highlights = world.scenario.highlights;
        let ((number, shown), mut painted) = (world.painting(), self.painted.borrow_mut());
        painted.take_if(|(last, _)| *last != number);
        painted.get_or_insert_with(|| (number, paint::window(shown, highlights))).1.clone()
    }
}

fn keypad_key(digit: Digit) -> Area {
    Area { left: 400.0, top: 20.0 + 32.0 * digit.index() as f32, width: 30.0, height: 30.0 }
}

fn has_keypad(scenario: &Scenario) -> bool {
    scenario.is_known_site || matches!(scenario.entry, Entry::Keypad | Entry::DigitFirst)
}

fn has_toggle(scenario: &Scenario) -> bool {
    matches!(scenario.entry, Entry::Keys | Entry::Keypad)
}

/// What a click hits, if that is anything but an advert.
fn hit(world: &mut World, spot: Spot) -> Option<Action> {
    let key_at = |area: &dyn Fn(Digit) -> Area| Digit::all().find(|&digit| area(digit).contains(spot));
    let picker_key = world.game.shown.picker.and_then(|cell| key_at(&|digit| paint::picker_key(cell, digit)));
    match Cell::all().find(|&cell| paint::area_of(cell).contains(spot)) {
        Some(_) if world.is_covered() => None,
        Some(cell) => Some(picker_key.map_or(Action::ClickCell(cell), Action::ClickPicker)),
        None if TOGGLE.contains(spot) => Some(Action::ClickToggle),
        None => Some(key_at(&keypad_key).map_or(Action::ClickBeside, Action::ClickKeypad)),
    }
}

impl Tab for SimulatedTab {
    fn now(&self) -> Instant {
        self.start + self.world.borrow().now
    }

    fn sleep(&self, time: Duration) -> Result<()> {
        let mut world = self.world.borrow_mut();
        assert!(world.now < Duration::from_secs(3600), "it never ends: {:?}", world.scenario);
        world.advance(time);
        Ok(())
    }

    fn look(&self, look: Look) -> Result<PageState> {
        let world = &mut *self.page()?;
        if look.guard_ms > 0 {
            world.guard_until = world.now + Duration::from_millis(look.guard_ms);
        }
        let (board, is_covered, is_known) = (*self.pinned.borrow(), world.is_covered(), world.scenario.is_known_site);
        let canvas = board.filter(|_| look.canvas && is_known).map(|board| crop(&self.picture(world), board));
        let (game, scenario) = (&world.game, &world.scenario);
        let toggle =
            NotesToggle { is_on: is_known.then_some(game.toggle_is_lit), appearance: game.toggle_is_lit.to_string() };
        Ok(PageState {
            canvas,
            ratio: 1.0,
            window_width: WINDOW.width,
            viewport: WINDOW,
            site: is_known.then(|| "simulated".into()),
            selected_colour: is_known.then_some(paint::SELECTED),
            board,
            shape: format!("{board:?}"),
            layers: is_covered.to_string(),
            is_overlapped: is_covered || game.shown.picker.is_some(),
            person_inputs: world.person.0,
            person_idle_ms: world.person.1.map(|time| (world.now - time).as_secs_f32() * 1000.0),
            notes_toggle: has_toggle(scenario).then_some(toggle),
            mistakes: scenario.counts_mistakes.then_some(Mistakes { made: game.mistakes, fatal: 3 }),
            lives: scenario.shows_lives.then(|| "♥".repeat(3_usize.saturating_sub(game.mistakes as usize))),
            won: is_known && game.is_won(),
            lost: is_known && game.is_lost(),
            ..PageState::default()
        })
    }

    fn screenshot(&self) -> Result<RgbImage> {
        let world = &mut *self.page()?;
        let mut picture = self.picture(world);
        if world.is_covered() {
            paint::cover(&mut picture);
        }
        Ok(picture)
    }

    fn close_up(&self, area: Area, zoom: f32) -> Result<RgbImage> {
        let Area { width, height, .. } = area.scaled(zoom);
        Ok(imageops::resize(&crop(&self.screenshot()?, area), width as u32, height as u32, imageops::Nearest))
    }

    fn pin(&self, pin: Pin) -> Result<bool> {
        let board = match pin {
            Pin::Known => self.page()?.scenario.is_known_site.then_some(BOARD),
            Pin::Around(area) => Some(area),
            Pin::OutOfView(_) => None,
        };
        Ok(board.map(|board| self.pinned.replace(Some(board))).is_some())
    }

    fn control(&self, control: Control) -> Result<Option<Spot>> {
        let has_toggle = has_toggle(&self.page()?.scenario);
        Ok(match control {
            Control::Notes => has_toggle.then_some(TOGGLE.centre()),
            Control::Blank => Some(Spot { x: 5.0, y: 5.0 }),
            Control::Erase | Control::Resume | Control::Consent | Control::Tip => None,
        })
    }

    fn labels(&self, which: Labels) -> Result<Vec<Label>> {
        let world = &mut *self.page()?;
        let is_reachable = which == Labels::OffBoard || !world.is_covered();
        let shown = &world.game.shown;
        let label = |digit| {
            let area = match which {
                Labels::OffBoard => has_keypad(&world.scenario).then(|| keypad_key(digit))?,
                Labels::New => paint::picker_key(shown.picker?, digit),
            };
            Some(Label {
                digit,
                area: area.grown(-8.0),
                size: 20.0,
                appearance: (shown.picked == Some(digit)).to_string(),
                is_reachable,
            })
        };
        Ok(Digit::all().filter_map(label).collect())
    }

    fn praise(&self, _: Option<&str>) -> Result<Vec<String>> {
        Ok(self.page()?.game.is_won().then(|| "Well done!".into()).into_iter().collect())
    }

    fn adjust(&self, adjustment: Adjustment) -> Result<()> {
        let mut world = self.page()?;
        if matches!(adjustment, Adjustment::LowerGuard) {
            world.guard_until = world.now;
        }
        Ok(())
    }

    fn send(&self, input: Input) -> Result<()> {
        let is_answer = matches!(input, Input::Answer(_) | Input::Dismiss);
        let world = &mut *if is_answer { self.world.borrow_mut() } else { self.page()? };
        let action = match input {
            Input::Click(spot) => hit(world, spot),
            Input::Hover(_) => None,
            Input::Press(key) => Some(Action::Press(key)),
            Input::Answer(digit) => Some(Action::Answer(Some(digit))),
            Input::Dismiss => Some(Action::Answer(None)),
        };
        action.into_iter().for_each(|action| world.receive(action));
        world.tick();
        Ok(())
    }
}
