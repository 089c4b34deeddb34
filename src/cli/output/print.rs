//! The flags that shape a PDF, and the file for its solutions.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::args::one_of;
use super::fonts;
use super::sink::{Sink, must_differ, protect_inputs, protect_picture};
use crate::cli::{printable, report};
use formats::{Book, Format, Paper, Writer, tidy_title};

#[derive(clap::Args)]
#[group(skip)]
pub struct PrintArgs {
    /// The size of a PDF's pages
    #[arg(long, ignore_case = true, default_value_t = Paper::A4, value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Paper,
    /// The title at the top of each page of a PDF, in any script
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Where a PDF's solutions go: to the back, nowhere, or into another PDF [default: back]
    #[arg(long, value_name = "back|none|FILE", value_hint = clap::ValueHint::FilePath)]
    solutions: Option<PathBuf>,
}

/// Where the solutions go, if not to the back.
pub enum Elsewhere {
    Nowhere,
    File(PathBuf, Sink),
}

impl PrintArgs {
    /// Fails if a flag was given that only one whole PDF can heed.
    pub fn must_be_unused(&self) -> anyhow::Result<()> {
        ensure!(
            self.title.is_none() && self.solutions.is_none(),
            "--title and --solutions are for a PDF: add -o FILE.pdf"
        );
        Ok(())
    }

    pub fn apply_to<W: Write>(&self, writer: Writer<W>) -> anyhow::Result<Writer<W>> {
        if writer.format() != Format::Pdf {
            self.must_be_unused()?;
        }
        let title = self.title.as_deref().unwrap_or_default();
        let (tidy, writer) = (tidy_title(title).unwrap_or_default(), writer.lettering(Arc::new(fonts::letter)));
        ensure!(title.trim().chars().count() <= 72, "a title has at most 72 characters: shorten it");
        ensure!(writer.can_show(&tidy), "{}", lack_of_font(&tidy));
        Ok(writer.paper(self.paper).title(title))
    }

    /// Fails before any work is done if the file for the solutions cannot be written, or is one of the other files.
    pub fn open_solutions(&self, output: &Path, inputs: &[PathBuf]) -> anyhow::Result<Option<Elsewhere>> {
        let Some(path) = self.solutions.as_deref().filter(|path| *path != "back") else { return Ok(None) };
        if path == "none" {
            return Ok(Some(Elsewhere::Nowhere));
        }
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pdf")) {
            bail!("--solutions takes back, none or a file that ends in .pdf, not {}", path.display());
        }
        must_differ(output, path, "--solutions")?;
        protect_inputs(path, inputs).and_then(|()| protect_picture(path))?;
        let sink = Sink::open(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(Elsewhere::File(path.into(), sink)))
    }
}

impl Elsewhere {
    pub fn write(self, solutions: &Book) -> anyhow::Result<()> {
        match self {
            Self::Nowhere => {}
            Self::File(path, _) if solutions.is_empty() => {
                report(format_args!("{} was not written, since there are no solutions to set apart", path.display()));
            }
            Self::File(path, mut sink) => {
                let written = sink.write_all(&solutions.to_pdf()).and_then(|()| sink.commit());
                written.with_context(|| format!("cannot write {}", path.display()))?;
            }
        }
        Ok(())
    }
}

pub fn lack_of_font(text: &str) -> String {
    format!("no installed font has every letter of “{}”: install one, such as Noto Sans, or write SVG", printable(text))
}
