//! Loads and runs the three networks. models/README.md says how they were trained.

use std::fmt;
use std::sync::{Arc, LazyLock};

use tract_onnx::prelude::*;

use super::spellings::SYMBOL_SPELLINGS;
use crate::slice::patch::SIDE;

/// The cell network gives a score for empty, the nine digits, notes and foreign, and then one for each of three flags.
pub const CELL_SCORES: usize = 12 + 3;

/// The symbol network has more classes, and the same flags.
pub const SYMBOL_SCORES: usize = SYMBOL_SPELLINGS.len() + 3;

/// The cage network gives a score for nothing, one for each of the sums 1 to 45, and one for a wall.
pub const CAGE_SCORES: usize = 47;

type Network = Arc<TypedRunnableModel>;
type Input = [f32; SIDE * SIDE];

// Each built-in network is loaded when it is first needed, and then serves every scanner.
static CELLS: LazyLock<Network> = LazyLock::new(|| load(models::CELLS).expect("the built-in cell model is valid"));
static SYMBOLS: LazyLock<Network> =
    LazyLock::new(|| load(models::SYMBOLS).expect("the built-in symbol model is valid"));
static CAGES: LazyLock<Network> = LazyLock::new(|| load(models::CAGES).expect("the built-in cage model is valid"));

/// The network that says what a cell holds: a caller's own, or else the built-in one.
#[derive(Clone, Default)]
pub struct CellNetwork(Option<Network>);

/// Why an ONNX file cannot serve as the model.
#[derive(Debug, thiserror::Error)]
#[error("this model cannot read cells ({0}): it needs the input and the outputs that the model card lists")]
pub struct ModelError(String);

impl CellNetwork {
    pub const BUILT_IN: Self = Self(None);

    /// Loads a model and tries it once, so that one of the wrong shape fails here and not during a scan.
    pub fn parse(onnx: &[u8]) -> Result<Self, ModelError> {
        let network = load(onnx).and_then(|network| run::<CELL_SCORES>(&network, &[0.0; SIDE * SIDE]).map(|_| network));
        network.map(|network| Self(Some(network))).map_err(|error| ModelError(error.to_string()))
    }

    pub fn warm_up(&self) {
        self.network();
    }

    pub fn scores(&self, input: &Input) -> [f32; CELL_SCORES] {
        run(self.network(), input).expect("the model has taken a patch before")
    }

    fn network(&self) -> &Network {
        self.0.as_ref().unwrap_or_else(|| &CELLS)
    }
}

impl fmt::Debug for CellNetwork {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("CellNetwork").finish_non_exhaustive()
    }
}

pub fn symbol_scores(input: &Input) -> [f32; SYMBOL_SCORES] {
    run(&SYMBOLS, input).expect("the built-in symbol model takes a patch")
}

pub fn cage_scores(input: &Input) -> [f32; CAGE_SCORES] {
    run(&CAGES, input).expect("the built-in cage model takes a patch")
}

fn load(mut onnx: &[u8]) -> TractResult<Network> {
    tract_onnx::onnx().model_for_read(&mut onnx)?.into_optimized()?.into_runnable()
}

fn run<const N: usize>(network: &Network, input: &Input) -> TractResult<[f32; N]> {
    let outputs = network.run(tvec![Tensor::from_shape(&[1, 1, SIDE, SIDE], input)?.into()])?;
    let scores: Vec<f32> = outputs[0].to_plain_array_view::<f32>()?.iter().copied().collect();
    scores.try_into().map_err(|scores: Vec<f32>| TractError::msg(format!("it gives {} scores", scores.len())))
}
