//! Spoken hints and commands. A headless browser has no voice and no microphone, so both are stubs here.

use serde_json::json;

use crate::driver::Page;
use crate::{PUZZLE, nearly_solved, serve};

/// Gives the page these voices, and a recogniser that may know how to stay on the device. What is said and each
/// recogniser that is started are noted.
async fn with_stubs(page: &Page, has_local_voice: bool, stays_on_device: bool) {
    let source = format!(
        "window.said = []; window.started = [];
        const voices = [{{name: 'remote', lang: 'en-US', default: true}}, {{name: 'local', lang: 'en-GB', localService: {has_local_voice}}}];
        window.SpeechSynthesisUtterance = class {{ constructor(text) {{ this.text = text; }} }};
        Object.assign(speechSynthesis, {{getVoices: () => voices, speak: (it) => said.push(`${{it.voice.name}}: ${{it.text}}`)}});
        window.SpeechRecognition = class extends EventTarget {{
            static available = async () => 'available';
            start() {{ started.push(this); }}
            abort() {{ this.isOff = true; }}
        }};
        if ({stays_on_device}) SpeechRecognition.prototype.processLocally = false;"
    );
    page.send("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).await;
    page.refresh().await.unwrap();
    page.shows(".cell[aria-selected=true]").await;
}

async fn hear(page: &Page, words: &str) {
    let result = json!({ "resultIndex": 0, "results": [[{ "transcript": words }]] });
    page.eval(&format!("started.at(-1).dispatchEvent(Object.assign(new Event('result'), {result}))")).await;
}

#[tokio::test]
async fn commands_are_heard_on_the_device_and_answered_in_spoken_words() {
    let (_folder, server) = serve(&[&nearly_solved(3)]);
    let page = Page::open(&server).await;
    with_stubs(&page, true, true).await;
    page.click("[data-opens=more]").await;
    page.click("#more [data-command=listen]").await;
    page.until("started[0]?.processLocally === true").await;

    hear(&page, "Why?").await;
    page.until("said.some(it => /^local: .*row 1, column [123]/.test(it))").await;
    assert_eq!(page.eval("said.filter(it => /r\\dc\\d|^remote/.test(it))").await, json!([]));
    hear(&page, "I think row 1 column 1 is 5 perhaps").await;
    hear(&page, "Row one column to is 1.").await;
    page.holds(&format!(".1.{}", &nearly_solved(0)[3..])).await;
    hear(&page, "check").await;
    page.until("/no mistake/i.test(said.at(-1))").await;

    page.visit("#/", ".start").await;
    assert_eq!(page.eval("started.map(it => it.isOff)").await, json!([true]));
}

#[tokio::test]
async fn what_would_need_a_server_is_not_offered() {
    for (has_local_voice, offered) in [(true, json!(["aloud"])), (false, json!([]))] {
        let (_folder, server) = serve(&[PUZZLE]);
        let page = Page::open(&server).await;
        with_stubs(&page, has_local_voice, false).await;
        page.click("[data-opens=more]").await;
        page.shows("#more").await;
        let buttons =
            "[...document.querySelectorAll('.hands-free button[data-command]')].filter(it => it.checkVisibility())";
        assert_eq!(page.eval(&format!("{buttons}.map(it => it.dataset.command)")).await, offered);
    }
}
