//! Choosing the tab to work in, and the address to open there.

use std::time::Duration;

use reqwest::Url;
use serde_json::json;

use super::{ChromeTab, Look, Tab};
use crate::error::{Setup, unless_blocked};
use crate::launch::Target;
use crate::sudoku_com::Level;
use crate::{Error, Obstacle, Pages, Result, Session, Sites, practice, sudoku_com};
use vision::{self, Refusal};

/// What to open.
#[derive(Clone, Debug)]
pub enum Destination {
    /// The built-in practice page.
    Practice { level: Option<Level> },
    /// An address, or a level of the site there.
    Address { url: String, level: Option<Level> },
    /// sudoku.com, unless a tab already shows it. An attached tab is taken whatever it shows.
    Usual { level: Option<Level>, attached: bool },
}

impl Destination {
    pub fn pages(&self) -> Pages {
        match self {
            Self::Practice { .. } => Pages::Ours,
            Self::Address { url, .. } => Pages::at(url),
            Self::Usual { .. } => Pages::Anywhere,
        }
    }
}

impl ChromeTab {
    pub fn open(session: Session, sites: Sites, destination: &Destination) -> Result<Self> {
        let tab = Self::new(session, sites);
        let targets = tab.session.link.tabs()?;
        let last_used = targets.first().ok_or(Error::Closed)?;
        let current = match destination {
            Destination::Usual { .. } => tab.enter_the_game(&targets)?,
            _ => tab.enter(&last_used.id).map(|()| last_used)?,
        };
        match tab.address_of(destination, &current.url)? {
            Some(url) => tab.go_to(&url, current, &targets)?,
            None => tab.withdraw(),
        }
        Ok(tab)
    }

    /// Goes to the last used tab that shows a board, or else to the last used one.
    fn enter_the_game<'t>(&self, targets: &'t [Target]) -> Result<&'t Target> {
        let is_web = |target: &&Target| target.url.starts_with("http") || target.url.starts_with("file");
        let web: Vec<_> = targets.iter().filter(is_web).collect();
        for target in web.iter().filter(|_| web.len() > 1) {
            self.enter(&target.id)?;
            if unless_blocked(self.shows_board())? == Ok(true) {
                return Ok(target);
            }
            self.withdraw();
        }
        let target = web.first().copied().or(targets.first()).ok_or(Error::Closed)?;
        self.enter(&target.id).map(|()| target)
    }

    fn enter(&self, id: &str) -> Result<()> {
        unless_blocked(self.session.link.enter_tab(id)).map(drop)
    }

    /// Takes out the script that only came to look.
    fn withdraw(&self) {
        let _ = self.call::<()>("leave", ());
    }

    fn go_to(&self, url: &Url, current: &Target, targets: &[Target]) -> Result<()> {
        let already_there = targets.iter().find(|target| target.url == url.as_str());
        let may_replace = already_there.is_none() && unless_blocked(self.is_blank(current))? == Ok(true);
        self.withdraw();
        if let Some(target) = already_there {
            return self.enter(&target.id);
        }
        if !may_replace {
            self.enter(&self.session.link.open_tab()?)?;
        }
        // A slow site is waited for later, along with its board.
        let answer = unless_blocked(self.session.link.send("Page.navigate", json!({ "url": url.as_str() })))?;
        match answer.unwrap_or_default()["errorText"].as_str() {
            Some(cause) => Err(Setup::Address { url: url.to_string(), cause: cause.into() }.into()),
            None => Ok(()),
        }
    }

    /// Only a blank tab is given another page. Any other may hold a game or some other work, even if none shows.
    fn is_blank(&self, target: &Target) -> Result<bool> {
        let address = target.url.replace("edge://", "chrome://");
        let is_new = ["", "about:blank", "data:,", "chrome://newtab/", "chrome://new-tab-page/"].contains(&&*address);
        Ok(is_new && !self.call::<bool>("hasDraft", ())?)
    }

    fn shows_board(&self) -> Result<bool> {
        let state = self.look(Look::default())?;
        // A spreadsheet has a grid too, so the refusals that it would get do not count.
        let is_board = |picture| matches!(vision::scan(&picture), Ok(_) | Err(Refusal::Killer | Refusal::Variant));
        Ok(state.site.is_some() || !state.hidden && is_board(self.screenshot()?))
    }

    fn address_of(&self, destination: &Destination, current: &str) -> Result<Option<Url>> {
        let (url, level) = match destination {
            Destination::Practice { level } => {
                let served = self.session.waiter.within(Duration::MAX, practice::serve())?.ok_or(Obstacle::Busy)?;
                let query =
                    |level: &Level| format!("?level={}{}", level.name, if level.is_killer { "&killer" } else { "" });
                let query = level.as_ref().map(query).unwrap_or_default();
                (served.map_err(Setup::System)? + query.as_str(), &None)
            }
            Destination::Address { url, level } => (url.clone(), level),
            Destination::Usual { level: None, attached: true } => return Ok(None),
            Destination::Usual { level, attached } => {
                let shows_site = *attached && self.look(Look::default()).is_ok_and(|state| state.site.is_some());
                let stays = shows_site || current.starts_with(sudoku_com::HOME);
                (if stays { current } else { sudoku_com::HOME }.to_owned(), level)
            }
        };
        let parsed = Url::parse(&url).and_then(|parsed| match level {
            Some(level) => parsed.join(&level.path()),
            None => Ok(parsed),
        });
        Ok(Some(parsed.map_err(|cause| Setup::Address { url, cause: cause.to_string() })?))
    }
}
