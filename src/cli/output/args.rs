//! The flags that say where results go, and in what format.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::bail;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use image::ImageFormat;

use super::Output;
use super::print::PrintArgs;
use super::sink::must_differ;
use formats::Format;

#[derive(clap::Args)]
#[group(skip)]
struct Destination {
    /// Write to this file, which is replaced only once it is complete
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Short for --to json, which writes one object on each line
    #[arg(long, conflicts_with = "to")]
    json: bool,
}

impl Destination {
    fn path(&self) -> &Path {
        self.output.as_deref().unwrap_or(Path::new("-"))
    }

    fn flagged(&self, to: Option<Format>) -> Option<Format> {
        to.or(self.json.then_some(Format::Json))
    }

    /// The format that the flags or the extension ask for.
    fn format(&self, to: Option<Format>) -> anyhow::Result<Option<Format>> {
        let extension = self.path().extension().and_then(|extension| extension.to_str()).unwrap_or_default();
        let is_foreign =
            ImageFormat::from_extension(extension).is_some() || DOCUMENTS.contains(&&*extension.to_lowercase());
        if is_foreign && self.flagged(to).is_none() {
            bail!("cannot write a .{extension} file: end -o in .txt or .json, or for a drawing in .svg or .pdf");
        }
        Ok(self.flagged(to).or_else(|| Format::from_extension(extension)))
    }
}

/// Extensions of document types that we cannot write, so they are refused like those of pictures. Any other extension
/// may well name a text file.
const DOCUMENTS: &[&str] = &[
    "doc", "docx", "eps", "epub", "gz", "heic", "htm", "html", "odp", "ods", "odt", "ppt", "pptx", "ps", "rtf", "svgz",
    "xls", "xlsx", "xml", "zip",
];

/// The flags of a command whose results are boards.
#[derive(clap::Args)]
pub struct OutputArgs {
    #[command(flatten)]
    destination: Destination,
    /// The format [default: by the extension of -o, else pretty on a terminal, else the input's own]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(Format::ALL, Format::name))]
    to: Option<Format>,
    /// The puzzles on each page of a PDF [default: 1, or 4 on a worksheet]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=24))]
    per_page: Option<u8>,
    #[command(flatten)]
    pub print: PrintArgs,
}

impl OutputArgs {
    /// Fails before any work is done if the output cannot be written, or is one of the `inputs`.
    pub fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        self.open_with(inputs, 1)
    }

    /// Works like [`OutputArgs::open`], but puts this many puzzles on a page unless the flags say otherwise.
    pub fn open_with(&self, inputs: &[PathBuf], per_page: u8) -> anyhow::Result<Output> {
        let (path, format) = (self.destination.path(), self.destination.format(self.to)?);
        Output::open_to_print(path, format, inputs, &self.print, self.per_page.unwrap_or(per_page))
    }

    /// Opens the output for a table with these columns if CSV is asked for, and for lines of text otherwise.
    pub fn open_for_summary(&self, inputs: &[PathBuf], columns: &'static [&'static str]) -> anyhow::Result<Output> {
        self.print.must_be_unused()?;
        if let Some(format) = self.to.filter(|&format| format != Format::Csv) {
            bail!("a summary is text or CSV, not {format}: leave out --to, or use --to csv");
        }
        let format = self.destination.format(self.to).ok().flatten().filter(|&format| format == Format::Csv);
        Ok(Output::open(self.destination.path(), format.or(Some(Format::Line)), inputs)?.for_tables(columns))
    }

    /// Fails if `-o` names the file that a drawing goes to.
    pub fn must_differ_from(&self, drawing: Option<&Path>) -> anyhow::Result<()> {
        self.path().zip(drawing).map_or(Ok(()), |(output, drawing)| must_differ(output, drawing, "--annotate"))
    }

    /// What `-o` names.
    pub fn path(&self) -> Option<&Path> {
        self.destination.output.as_deref()
    }

    /// What `--to` or `--json` asks for.
    pub fn chosen_format(&self) -> Option<Format> {
        self.destination.flagged(self.to)
    }
}

/// The flags of a command whose results are text, JSON or a table.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    destination: Destination,
    /// Text for people, JSON or CSV [default: by the extension of -o, else JSON for JSON input in a pipe, else pretty]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[Format::Pretty, Format::Json, Format::Csv], Format::name))]
    to: Option<Format>,
}

impl ReportArgs {
    /// Opens the output, with the same checks as [`OutputArgs::open`]. A table has these columns.
    pub fn open(&self, inputs: &[PathBuf], columns: &'static [&'static str]) -> anyhow::Result<Output> {
        let format = match self.destination.format(self.to)? {
            Some(format @ (Format::Svg | Format::Pdf)) => {
                bail!("this command writes text, JSON or CSV, not {format}: end -o in .txt, .json or .csv")
            }
            other => other,
        };
        Ok(Output::open(self.destination.path(), format, inputs)?.for_tables(columns))
    }
}

/// The flags of a command whose results are steps.
#[derive(clap::Args)]
pub struct StepArgs {
    #[command(flatten)]
    destination: Destination,
    /// Text for people, JSON or a drawing [default: by the extension of -o, else JSON for JSON input in a pipe, else
    /// pretty]
    #[arg(long, value_name = "FORMAT", value_parser = one_of(&[Format::Pretty, Format::Json, Format::Svg, Format::Pdf], Format::name))]
    to: Option<Format>,
    #[command(flatten)]
    print: PrintArgs,
}

impl StepArgs {
    /// Opens the output, with the same checks as [`OutputArgs::open`].
    pub fn open(&self, inputs: &[PathBuf]) -> anyhow::Result<Output> {
        let (path, format) = (self.destination.path(), self.destination.format(self.to)?);
        Ok(Output::open_to_print(path, format, inputs, &self.print, 1)?.for_reports())
    }
}

/// Parses one of these values, and lets the help and the shell completions list their names.
pub fn one_of<T>(values: &[T], name: fn(T) -> &'static str) -> impl TypedValueParser<Value = T> + use<T>
where
    T: Copy + FromStr<Err: Error + Send + Sync + 'static> + Send + Sync + 'static,
{
    PossibleValuesParser::new(values.iter().map(|&value| name(value))).try_map(|name| name.parse::<T>())
}
