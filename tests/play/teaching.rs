//! Routes, chains, questions and lessons on the play page.

use hints::{Candidate, Candidates};
use serde_json::json;
use tempfile::TempDir;
use thirtyfour::Key;

use crate::driver::Page;
use crate::positions::Stuck;
use crate::serve;
use crate::server::Server;

async fn open(stuck: &Stuck) -> (TempDir, Server, Page) {
    let (folder, server) = serve(&[&stuck.grid.to_string()]);
    let page = Page::open(&server).await;
    (folder, server, page)
}

impl Page {
    /// Waits for the very sentence that is being read.
    async fn reads(&self, text: &str) {
        self.until(&format!("document.querySelector('.teller .now')?.textContent === {}", json!(text))).await;
    }

    async fn hover(&self, selector: &str) {
        let area =
            self.eval(&format!("document.querySelector({}).getBoundingClientRect().toJSON()", json!(selector))).await;
        let [x, y] = ["x", "y"].map(|side| area[side].as_f64().unwrap() + 5.0);
        self.send("Input.dispatchMouseEvent", json!({ "type": "mouseMoved", "x": x, "y": y })).await;
    }
}

#[tokio::test]
async fn a_route_is_stepped_through_and_stays_up_while_it_is_carried_out() {
    let stuck = Stuck::at_three_steps();
    let ([first, second, _], (_folder, _server, page)) = (&stuck.route[..].first_chunk().unwrap(), open(&stuck).await);
    page.press("i").await;
    page.reads(&first.nudge).await;
    assert_eq!(page.count(".hint-layer *").await, 0);
    page.press("hh").await;
    page.reads(&first.text).await;
    page.says(".teller .names", "r7c3 is the cell in row 7").await;
    page.click(".teller [name=next]").await;
    page.says(".teller .progress", "step 2 of 3").await;
    assert_eq!(
        page.count(".hint-layer line[opacity]").await,
        first.ban.len() as u64,
        "earlier eliminations stay drawn"
    );
    page.press(",n").await;
    for (done, Candidate { cell, digit }) in first.ban.iter().enumerate() {
        page.until(&format!(
            "document.querySelectorAll('.hint-layer line:not([opacity])').length === {}",
            first.ban.len() - done
        ))
        .await;
        page.reads(&first.text).await;
        page.click(&format!("#{cell}")).await;
        page.press(digit).await;
    }
    page.reads(&second.look).await;
    page.press("u").await;
    page.reads(&first.text).await;

    page.press(Key::Escape.value()).await;
    page.refresh().await.unwrap();
    page.shows(".cell").await;
    page.press("h").await;
    page.shows(".teller .now").await;
    assert_eq!(page.count(".teller .names").await, 0, "the names are told once");
}

#[tokio::test]
async fn a_chain_is_walked_beside_the_board_on_a_phone() {
    let stuck = Stuck::at_a_forcing_chain();
    let (_folder, _server, page) = open(&stuck).await;
    let phone = json!({ "width": 390, "height": 664, "deviceScaleFactor": 1, "mobile": true });
    page.send("Emulation.setDeviceMetricsOverride", phone).await;
    page.press("hh").await;
    for sentence in &stuck.route[0].walk {
        page.reads(&sentence.text).await;
        assert_eq!(page.count(".hint-layer path").await, sentence.links.len() as u64);
        let in_view = "['.frame', '.teller .now', '.stepper'].map((part) => document.querySelector(part).getBoundingClientRect()).every((area) => area.top >= 0 && area.bottom <= innerHeight)";
        page.until(in_view).await;
        page.click(".teller [name=next]").await;
    }
    page.says(".teller .progress", "step 2").await;
}

#[tokio::test]
async fn names_and_cells_light_each_other_and_a_lesson_opens() {
    let stuck = Stuck::at_three_steps();
    let (_folder, _server, page) = open(&stuck).await;
    let [one, other] = [stuck.route[0].ban[0].cell, stuck.route[0].targets.first().unwrap()];
    page.press("hh").await;
    page.reads(&stuck.route[0].text).await;
    page.hover(&format!(".teller [data-name={one}]")).await;
    let corner =
        "['x', 'y'].map((side) => Math.floor(document.querySelector('.pointer-layer rect')?.getAttribute(side) / 64))";
    page.until(&format!("{corner}.join() === '{},{}'", one.column(), one.row())).await;
    page.hover(&format!("#{other}")).await;
    page.says(".teller .lit", &other.to_string()).await;

    page.click(".teller [name=lesson]").await;
    page.says(".teller", &format!("Lesson: {}", stuck.route[0].title)).await;
    assert!(page.count(".example text").await > 81 && page.count(".legend svg *").await > 2);
    page.click(".teller [name=lesson]").await;
    page.reads(&stuck.route[0].text).await;
}

#[tokio::test]
async fn both_questions_are_answered_and_enter_nothing() {
    let stuck = Stuck::at_three_steps();
    let (_folder, _server, page) = open(&stuck).await;
    let (wrong @ Candidate { cell, digit }, right) = stuck.tempting();
    let question = format!("Why not {digit} in {cell}?");
    page.click(&format!("#{cell}")).await;
    page.press(format!("y{digit}")).await;
    page.says(".teller", &question).await;
    page.says(".teller", &stuck.why_not(wrong)[0].title).await;
    page.command("why-not").await;
    page.shows(".teller .digits button").await;
    page.click(&format!("[name=digit-{right}]")).await;
    page.says(".teller", "is the right digit").await;
    assert_eq!(page.digits().await, stuck.grid.to_string());

    page.press(format!("{digit}y")).await;
    page.says(".teller", &question).await;
    page.says(".teller", &format!("Think of {cell} as empty")).await;
    page.press(right).await;
    page.says(".teller", "is the right digit").await;
    page.shows(&format!("#{cell}[aria-label*=': {digit}']")).await;
    page.command("cell").await;
    page.says(".teller", &format!("The way to {cell}")).await;
    page.press("H".repeat(stuck.tutor.route_to(&Candidates::without_notes(&(stuck.grid).into()), cell).unwrap().len()))
        .await;
    page.shows(&format!("#{cell}[aria-label$=': {right}']")).await;
}

#[tokio::test]
async fn all_singles_reach_the_hard_part_and_the_check_looks_at_notes() {
    let Stuck { puzzle, grid, tutor, .. } = Stuck::at_three_steps();
    let (_folder, server) = serve(&[&puzzle.to_string()]);
    let page = Page::open(&server).await;
    page.command("every-single").await;
    page.holds(&grid.to_string()).await;
    assert_eq!(page.count(".hint-layer rect").await, (grid.filled() - puzzle.filled()).len() as u64);

    page.press("Vc").await;
    page.says(".teller", "out of date").await;
    page.press("Hc").await;
    page.until("document.querySelector('.teller').hidden").await;
    let cell = grid.unfilled().first().unwrap();
    page.click(&format!("#{cell}")).await;
    page.press(format!("n{}c", tutor.solution()[cell].unwrap())).await;
    page.says(".teller", &format!("The notes in {cell} leave out the digit")).await;
}
