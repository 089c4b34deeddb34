//! The ways to split a line into cells. Each gives `None` for a line that is not written its way.

use itertools::Itertools;

use super::cells::SIDES;
use super::symbols::{Census, DELIMITERS, commonest, is_digit, is_lettered, is_wrapping};
use super::token::Token;

/// Cells between commas, semicolons or tabs, where a field may be empty: `5,3,,,7,,,,`.
pub fn fields(text: &str) -> Option<Vec<Token>> {
    let delimiter = commonest(text.chars().filter(|symbol| DELIMITERS.contains(symbol)))?;
    let fields = text
        .split(delimiter)
        .map(|field| field.trim_matches(|symbol| is_wrapping(symbol) || DELIMITERS.contains(&symbol)));
    let fields = fields.filter(|&field| field != "|").collect_vec();
    // To the right of a grid a sheet may have a comment of several words.
    let is_comment =
        |column: usize, field: &str| column >= 9 && field.starts_with(char::is_alphabetic) && field.len() > 3;
    let filled = fields.iter().enumerate().filter(|&(column, field)| !field.is_empty() && !is_comment(column, field));
    let filled = filled.map(|(_, &field)| field).collect_vec();
    // Indentation and padding leave a row of another kind in one field.
    let is_one_row = matches!(filled[..], [word] if word.len() >= 9 && word != "123456789");
    let are_cells = fields.len() >= 4
        && !is_one_row
        && !is_grouped(&filled)
        && !filled.iter().any(|field| field.contains([' ', '|']) || field.contains(DELIMITERS));
    are_cells.then(|| without_padding(fields.into_iter().map(Token::of_field).collect()))
}

/// Spreadsheets pad rows with empty fields, and programs end them with a delimiter.
fn without_padding(mut tokens: Vec<Token>) -> Vec<Token> {
    if let Some((first, last)) = tokens.iter().positions(|&token| token != Token::Empty).minmax().into_option() {
        let inner = &tokens[first..=last];
        let spells_blanks = inner.iter().any(|&token| token.is_blank() && token != Token::Empty && !token.is_slip());
        // An empty field at the end of a row that needs it is a cell.
        let is_padded = !matches!(tokens.len(), 9 | 81) || SIDES.contains(&inner.len());
        let is_full =
            matches!(inner.len(), 9 | 16 | 81) && !inner.contains(&Token::Empty) && !matches!(tokens.len(), 16 | 81);
        if spells_blanks && is_padded || is_full {
            return inner.to_vec();
        }
    }
    if let [cells @ .., Token::Empty] = &tokens[..]
        && (SIDES.contains(&cells.len()) || cells.len().is_multiple_of(81))
    {
        tokens.pop();
    }
    tokens
}

/// Cells or boxes between bars, where an empty cell may be a space: `| 5 | 3 |   |` or `| 5 3   |`.
pub fn between_bars(text: &str) -> Option<Vec<Token>> {
    let mut pieces = text.split('|').collect_vec();
    let mut is_framed = false;
    // Nine pieces are a row with no frame, even if the outer two are empty.
    if let [first, inner @ .., last] = &pieces[..]
        && first.trim().is_empty()
        && last.trim().is_empty()
        && !matches!(inner.len(), 1 | 7)
    {
        (pieces, is_framed) = (inner.to_vec(), true);
    }
    if pieces.iter().any(|piece| piece.contains(' ')) {
        pieces.retain(|between_double_bars| !between_double_bars.is_empty());
    }
    if let [left, middle, right] = pieces[..] {
        return boxes_with_spaces(left, middle, right);
    }
    let words = pieces.into_iter().map(str::trim).collect_vec();
    let tokens = words.iter().copied().map(Token::parse).collect_vec();
    let are_cells = tokens.len() >= 9 || tokens.len() >= 4 && words.iter().all(|word| word.chars().count() <= 1);
    let is_row = are_cells && !tokens.contains(&Token::Junk) && !is_grouped(&words);
    // Within a frame, an empty field at the end is a cell.
    is_row.then(|| if is_framed && tokens.len() == 10 { tokens } else { without_padding(tokens) })
}

/// The middle box shows how wide a box is, since the outer two may have lost their padding.
fn boxes_with_spaces(left: &str, middle: &str, right: &str) -> Option<Vec<Token>> {
    let width = middle.len();
    if !matches!(width, 3 | 5..=7 | 9) || left.trim_start().len() > width {
        return None;
    }
    let text = format!("{:>width$}{middle}{right}", left.trim_start());
    let mut tokens = vec![Token::Empty; 9];
    for (place, symbol) in text.char_indices().filter(|&(_, symbol)| symbol != ' ') {
        *tokens.get_mut(place * 3 / width).filter(|cell| **cell == Token::Empty && is_digit(symbol))? =
            Token::Symbol(symbol);
    }
    Some(tokens)
}

/// Exactly 9 or 81 characters, of which the spaces are the empty cells: `53  7    `.
pub fn spaces_as_blanks(text: &str) -> Option<Vec<Token>> {
    let is_spaced_row = match text.len() {
        9 => text.trim().len() == 7 && text.split_whitespace().sorted().eq(["1", "2", "3", "4"]),
        81 => text.split_whitespace().count() == 9,
        _ => return None,
    };
    let token =
        |symbol| if symbol == ' ' { Some(Token::Empty) } else { is_digit(symbol).then_some(Token::Symbol(symbol)) };
    text.chars().map(token).collect::<Option<_>>().filter(|_| !is_spaced_row)
}

/// One word for each cell: `5 3 0` or `127 3 46`.
pub fn words(words: &[&str]) -> Option<Vec<Token>> {
    let mut tokens = words.iter().copied().map(Token::parse).collect_vec();
    // Some frames have one of these where others have a bar.
    for bar in ['+', '*', '#'].map(Token::Symbol) {
        let places = tokens.iter().positions(|&token| token == bar).collect_vec();
        if matches!((tokens.len(), &places[..]), (11, [3, 7]) | (13, [0, 4, 8, 12])) {
            tokens.retain(|&token| token != bar);
        }
    }
    let are_single = words.iter().all(|word| word.chars().count() == 1);
    let junk = tokens.iter().filter(|&&token| token == Token::Junk).count();
    let is_lone_blank = matches!(tokens[..], [token] if token.is_blank());
    (are_single || is_lone_blank || words.len() >= 7 && junk <= 1 && !is_grouped(words)).then_some(tokens)
}

/// One character for each cell: `53..7....` or `530 070 000`.
pub fn characters(words: &[&str]) -> Option<Vec<Token>> {
    let mut text = words.concat();
    if text.len() == 11 && text.match_indices('+').map(|(index, _)| index).eq([3, 7]) {
        text.retain(|symbol| symbol != '+');
    }
    let Census { length, strangers, .. } = Census::of(&text);
    let are_cells = length >= 3 && strangers * 4 < length || matches!(length, 15..=17 | 256) && is_lettered(&text);
    are_cells.then(|| text.chars().map(Token::Symbol).collect())
}

/// Whether words are boxes or whole rows of cells, rather than the pencil marks of one cell each.
fn is_grouped(words: &[&str]) -> bool {
    let are_marks = || words.iter().all(|word| Token::parse(word).marks().is_some() && word.chars().all(is_digit));
    match (words.iter().map(|word| word.chars().count()).all_equal_value(), words.len()) {
        _ if words.iter().all(|word| matches!(Token::parse(word), Token::Bold(_))) => false,
        (Ok(3), 27) => true,
        (Ok(9), 9) => !(are_marks() && words.iter().all_equal()),
        (Ok(3..), 3..) => {
            !are_marks()
                && !words.iter().all(|word| {
                    word.contains(".0") && Token::parse(word) != Token::Junk
                        || word.len() <= 4 && Token::parse(word).is_blank()
                })
        }
        _ => false,
    }
}
