//! Any bytes as a saved game: no panic, and a game that loads can be saved again, undone and redone.

#![no_main]

use sudoku_pilot::game::Game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut game) = Game::load(bytes) else { return };
    assert!(Game::load(&game.save()).is_ok_and(|again| again == game), "a save loads as the same game");
    let (position, mistakes) = (game.position(), game.mistakes());
    let undone = std::iter::from_fn(|| game.undo().ok()).count();
    (0..undone).for_each(|_| game.redo().unwrap());
    assert_eq!((game.position(), game.mistakes()), (position, mistakes));
});
