//! Who gets in: other pages, other users of the machine, and a second start.

use reqwest::redirect::Policy;
use reqwest::{Client, Method};

use crate::server::{Server, answer, command};
use crate::{PUZZLE, serve};

/// The status of a request that follows no redirection, and where that would lead.
async fn visit(address: &str) -> (u16, String) {
    let response =
        Client::builder().no_proxy().redirect(Policy::none()).build().unwrap().get(address).send().await.unwrap();
    let location = response.headers().get("location").map(|it| it.to_str().unwrap().into());
    (response.status().as_u16(), location.unwrap_or_default())
}

#[tokio::test]
async fn only_our_own_page_is_answered() {
    let (_folder, server) = serve(&[]);
    let port = server.port();
    let ours = format!("http://127.0.0.1:{port}");
    let status = async |name, value: &str| answer(server.request(Method::GET, "home").header(name, value)).await.0;
    assert_eq!(status("origin", &ours).await, 200);
    assert_eq!(status("host", &format!("localhost:{port}")).await, 200);
    for origin in ["null", "http://example.test", "http://127.0.0.1:1", &format!("{ours}0")] {
        assert_eq!(status("origin", origin).await, 403, "{origin}");
    }
    for host in ["127.0.0.1", &format!("example.test:{port}"), &format!("localhost.example.test:{port}")] {
        assert_eq!(status("host", host).await, 403, "{host}");
    }
}

#[tokio::test]
async fn nothing_is_answered_without_the_folders_own_lasting_secret() {
    let [(folder, server), (_other_folder, other)] = [serve(&[]), serve(&[])];
    let (root, address) = (format!("http://127.0.0.1:{}", server.port()), server.address.clone());
    let [secret, others] = [&server, &other].map(|it| it.address.rsplit('/').nth(1).unwrap().to_owned());
    assert!(secret.len() == 32 && secret != others);
    for path in
        ["", "api/backup", "play/main.js", "open/", &format!("{others}/api/backup"), &format!("{}/", &secret[1..])]
    {
        assert_eq!(visit(&format!("{root}/{path}")).await, (403, String::new()), "{path}");
    }
    assert_eq!(visit(&format!("{root}/{secret}")).await, (307, format!("/{secret}/")));

    let port = server.port();
    drop(server);
    assert_eq!(Server::start(folder.path(), &["--port", &port]).address, address);
}

#[tokio::test]
async fn a_second_start_hands_its_puzzle_to_the_running_server() {
    let (folder, server) = serve(&[]);
    let second = command(folder.path(), &[PUZZLE]).output().unwrap();
    assert!(second.status.success() && String::from_utf8_lossy(&second.stdout).trim() == server.address);
    let home = server.get("home").await;
    assert_eq!(home["landing"], format!("#/game/{}", home["games"][0]["id"].as_str().unwrap()));
}

#[cfg(target_os = "linux")]
mod on_linux {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;
    use std::path::Path;
    use std::process::Command;

    use tempfile::TempDir;

    use super::*;
    use crate::chrome::eventually;

    fn is_private(path: &Path) -> bool {
        path.metadata().unwrap().permissions().mode() & 0o077 == 0
    }

    fn open_to_all(path: &Path) {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    #[tokio::test]
    async fn a_new_or_an_old_data_folder_is_private_but_a_shared_one_stays_shared() {
        let home = TempDir::new().unwrap();
        let data = home.path().join("data");
        Server::start(&data, &[]).game_on(PUZZLE).await;
        assert!(is_private(&data));
        [&data, &data.join("games")].into_iter().for_each(|path| open_to_all(path));
        drop(Server::start(&data, &[]));
        assert!(is_private(&data));

        fs::write(data.join("shopping.txt"), "milk").unwrap();
        [&data, &data.join("games"), &data.join("shopping.txt")].into_iter().for_each(|path| open_to_all(path));
        Server::start(&data, &[]).post("preferences", serde_json::json!({ "wasd": true })).await;
        let paths = fs::read_dir(&data).unwrap().map(|entry| entry.unwrap().path()).chain([data.clone()]);
        assert_eq!(paths.filter(|path| !is_private(path)).collect::<Vec<_>>(), [data.join("shopping.txt"), data]);
    }

    #[tokio::test]
    async fn the_browser_is_started_on_a_ticket_that_works_once_and_hides_the_secret() {
        let ((folder, server), programs) = (serve(&[]), TempDir::new().unwrap());
        let [opener, opened] = ["xdg-open", "opened"].map(|name| programs.path().join(name));
        fs::write(&opener, format!("#!/bin/sh\necho \"$1\" > {opened:?}\n")).unwrap();
        open_to_all(&opener);
        let mut second = Command::new(env!("CARGO_BIN_EXE_sudoku-pilot"));
        second.args(["play", "--data-dir"]).arg(folder.path()).env("PATH", programs.path());
        assert!(second.output().unwrap().status.success());
        let ticket =
            eventually("a browser starts", async || fs::read_to_string(&opened).ok().filter(|it| it.ends_with('\n')))
                .await;

        let (status, page) = visit(ticket.trim()).await;
        assert!(
            status == 307 && server.address.ends_with(&page) && !ticket.contains(page.trim_matches('/')),
            "{ticket}"
        );
        assert_eq!(visit(ticket.trim()).await.0, 403);
    }
}
