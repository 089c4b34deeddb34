//! Classifying: the network, and its odds for a cell. models/README.md says how it was trained.

use std::fmt;
use std::sync::{Arc, OnceLock};

use tract_onnx::prelude::*;

use super::patch::{Patch, SIDE};
use board::Digit;

const BUILT_IN: &[u8] = models::CELLS;
const CLASSES: usize = 12;
const FLAGS: usize = 3;

/// The built-in network is loaded when it is first needed.
#[derive(Clone, Default)]
pub struct Model(Arc<OnceLock<Arc<TypedRunnableModel>>>);

/// Why an ONNX file cannot serve as the model.
#[derive(Debug, thiserror::Error)]
#[error("this model cannot read cells ({0}): it needs the input and the outputs that the model card lists")]
pub struct ModelError(String);

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// Nothing, or only a cursor or a speck.
    Empty,
    Digit(Digit),
    Notes,
    /// Text, a number above 9, a digit on its side, or something that hides a digit.
    Foreign,
}

/// The network's odds for one cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Odds {
    classes: [f32; CLASSES],
    /// That it is part of a killer cage.
    pub cage: f32,
    /// That a variant's line, dot or sign touches it.
    pub mark: f32,
    /// That it holds handwriting.
    pub hand: f32,
}

impl Model {
    pub fn parse(onnx: &[u8]) -> Result<Self, ModelError> {
        let network =
            load(onnx).and_then(|network| run::<{ CLASSES + FLAGS }>(&network, &[0.0; SIDE * SIDE]).map(|_| network));
        Ok(Self(Arc::new(network.map_err(|error| ModelError(error.to_string()))?.into())))
    }

    pub fn warm_up(&self) {
        self.network(BUILT_IN);
    }

    /// `built_in` is loaded if there is no network yet.
    fn network(&self, built_in: &[u8]) -> &Arc<TypedRunnableModel> {
        self.0.get_or_init(|| load(built_in).expect("a built-in model is valid"))
    }

    pub fn scores<const N: usize>(&self, built_in: &[u8], input: &[f32; SIDE * SIDE]) -> [f32; N] {
        run(self.network(built_in), input).expect("the model has taken a patch before")
    }

    #[cfg(not(test))]
    pub fn classify(&self, patch: &Patch, full_ink: f32) -> Odds {
        self.odds(&patch.input(full_ink))
    }

    /// The browser's simulations show the network the same few cells millions of times, so there its answers are kept.
    #[cfg(test)]
    pub fn classify(&self, patch: &Patch, full_ink: f32) -> Odds {
        use std::collections::HashMap;
        use std::hash::BuildHasher;
        thread_local!(static ANSWERS: std::cell::RefCell<HashMap<u64, Odds>> = Default::default());
        let input = patch.input(full_ink);
        ANSWERS.with_borrow_mut(|answers| {
            let key = answers.hasher().hash_one(input.map(f32::to_bits));
            *answers.entry(key).or_insert_with(|| self.odds(&input))
        })
    }

    fn odds(&self, input: &[f32; SIDE * SIDE]) -> Odds {
        let scores: [f32; CLASSES + FLAGS] = self.scores(BUILT_IN, input);
        let flag = |index: usize| 1.0 / (1.0 + (-scores[CLASSES + index]).exp());
        Odds {
            classes: softmax(std::array::from_fn(|class| scores[class])),
            cage: flag(0),
            mark: flag(1),
            hand: flag(2),
        }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Model").finish_non_exhaustive()
    }
}

pub fn softmax<const N: usize>(scores: [f32; N]) -> [f32; N] {
    let highest = scores.into_iter().fold(f32::MIN, f32::max);
    let weights = scores.map(|score| (score - highest).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

fn load(mut onnx: &[u8]) -> TractResult<Arc<TypedRunnableModel>> {
    tract_onnx::onnx().model_for_read(&mut onnx)?.into_optimized()?.into_runnable()
}

fn run<const N: usize>(network: &Arc<TypedRunnableModel>, input: &[f32; SIDE * SIDE]) -> TractResult<[f32; N]> {
    let outputs = network.run(tvec![Tensor::from_shape(&[1, 1, SIDE, SIDE], input)?.into()])?;
    let scores: Vec<f32> = outputs[0].to_plain_array_view::<f32>()?.iter().copied().collect();
    scores.try_into().map_err(|scores: Vec<f32>| TractError::msg(format!("it gives {} scores", scores.len())))
}

impl Class {
    /// Its place among the network's scores.
    fn index(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Digit(digit) => digit.get().into(),
            Self::Notes => 10,
            Self::Foreign => 11,
        }
    }
}

impl Odds {
    /// The same flags, with no doubt of the class.
    pub fn certainly(self, class: Class) -> Self {
        Self { classes: std::array::from_fn(|index| f32::from(index == class.index())), ..self }
    }

    /// The average of several looks at one cell.
    pub fn mean(looks: &[Self]) -> Self {
        let mean = |part: &dyn Fn(&Self) -> f32| looks.iter().map(part).sum::<f32>() / looks.len() as f32;
        Self {
            classes: std::array::from_fn(|class| mean(&|look| look.classes[class])),
            cage: mean(&|look| look.cage),
            mark: mean(&|look| look.mark),
            hand: mean(&|look| look.hand),
        }
    }

    pub fn of(&self, class: Class) -> f32 {
        self.classes[class.index()]
    }

    pub fn of_any_digit(&self) -> f32 {
        Digit::all().map(|digit| self.of(Class::Digit(digit))).sum()
    }

    pub fn best(&self) -> Class {
        let classes = [Class::Empty, Class::Notes, Class::Foreign].into_iter().chain(Digit::all().map(Class::Digit));
        classes.max_by(|&a, &b| self.of(a).total_cmp(&self.of(b))).unwrap_or(Class::Empty)
    }

    /// Each large digit that the cell may show, or none, with its odds: the likeliest first.
    pub fn readings(&self) -> Vec<(Option<Digit>, f32)> {
        let blank = (None, self.of(Class::Empty) + self.of(Class::Notes));
        let mut readings: Vec<_> = Digit::all().map(|d| (Some(d), self.of(Class::Digit(d)))).chain([blank]).collect();
        readings.sort_by(|a, b| b.1.total_cmp(&a.1));
        readings
    }
}
