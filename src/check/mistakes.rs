//! Wrong rules that solutions play by, and what a solution with some of them prints.

use super::Place;
use crate::parallel::Watch;
use crate::{Cell, Error, Result, Runner};

/// A turn limit from here on is only known to be too high: games so long are too hard to find.
pub(super) const HIGHEST_EXACT_LIMIT: u32 = 2002;
/// The limit that stands for all those that are too high, and the highest that a name may give.
pub(crate) const FAR_LIMIT: u32 = 100_000;

/// One entry of a catalogue.
pub(crate) struct Mistake {
    pub name: &'static str,
    pub description: &'static str,
    pub rule: &'static str,
}

/// A [`Mistake`], or a wrong turn limit.
pub(crate) struct Described {
    pub name: String,
    pub description: String,
    pub rule: &'static str,
}

/// A game's mistakes.
pub(crate) struct Catalogue {
    pub mistakes: &'static [Mistake],
    /// The last turn that counts, and the rule that says so. Any other limit is a mistake too.
    pub limit: Option<(u32, &'static str)>,
}

/// Makes the enum `Wrong` and the list `MISTAKES`, from each rule and the ways to get it wrong.
macro_rules! mistakes {
    ($($rule:literal { $($variant:ident $name:literal $description:literal)+ })+) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Wrong { $($($variant),+),+ }

        const MISTAKES: &[$crate::check::Mistake] = &[$($(
            $crate::check::Mistake { name: $name, description: $description, rule: $rule }
        ),+),+];
        const _: () = assert!(MISTAKES.len() <= $crate::check::MistakeSet::BITS as usize);
    };
}
pub(crate) use mistakes;

/// Bit `n` stands for mistake `n` of a catalogue.
pub(crate) type MistakeSet = u64;

/// The rules that a solution may be playing by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Theory {
    pub set: MistakeSet,
    /// Its last turn, or 0 in a game without turns.
    pub limit: u32,
    /// Whether it prints that turn for a game that has not finished.
    pub prints_limit: bool,
}

/// What a solution does with a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Number(i64),
    Hang,
    Crash,
}

impl Answer {
    pub fn in_words(self) -> String {
        match self {
            Self::Number(answer) => format!("the game ends with the answer {answer}"),
            Self::Hang => "it runs for ever".into(),
            Self::Crash => "it crashes".into(),
        }
    }
}

/// A solution's answer under any turn limit.
#[derive(Clone, Copy)]
pub(crate) struct Prediction {
    /// The turn on which it ends, and how, if it is allowed to get that far.
    pub end: Option<(u32, Answer)>,
    pub unfinished: Answer,
}

impl Prediction {
    pub fn certain(answer: Answer) -> Self {
        Self { end: None, unfinished: answer }
    }
}

/// One thing that an engine did, in words. Two steps agree if their actions and facts do.
pub(crate) struct Step {
    pub place: Place,
    pub when: String,
    pub action: String,
    /// What came of it, in kinds. A fault in one kind may cause faults in the later ones.
    pub facts: Vec<Vec<String>>,
    /// The cells that a search goes on to try.
    pub choices: Vec<Cell>,
}

/// Where an engine writes its steps, if anyone asks for them.
#[derive(Default)]
pub(crate) struct Log(pub(super) Option<Vec<Step>>);

impl Log {
    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    pub fn note(&mut self, step: impl FnOnce() -> Step) {
        if let Some(steps) = &mut self.0 {
            steps.push(step());
        }
    }
}

/// One board, ready to be played by wrong rules.
pub(crate) trait Engine: Send + Sync {
    fn predict(&self, theory: Theory, log: &mut Log, watch: &mut Watch) -> Result<Prediction>;

    fn answer(&self, theory: Theory, watch: &mut Watch) -> Result<Answer> {
        let Prediction { end, unfinished } = self.predict(theory, &mut Log::default(), watch)?;
        Ok(end.map_or(unfinished, |(_, answer)| answer))
    }
}

impl Catalogue {
    pub fn right(&self) -> Theory {
        Theory { set: 0, limit: self.limit.map_or(0, |(turn, _)| turn), prints_limit: false }
    }

    /// Every mistake. The likeliest wrong limits stand for the others.
    pub fn listed(&self) -> Vec<Described> {
        let right = self.right();
        let singles = (0..self.mistakes.len()).map(|bit| Theory { set: 1 << bit, ..right });
        let limits = self.limit.iter().flat_map(|(turn, _)| [turn - 1, turn + 1, FAR_LIMIT]);
        let limits = limits.map(|limit| Theory { limit, ..right });
        singles.chain(limits).flat_map(|theory| self.described(theory)).collect()
    }

    pub fn described(&self, theory: Theory) -> Vec<Described> {
        let chosen = crate::simd::bits_of(theory.set).map(|bit| &self.mistakes[bit]);
        let mut all: Vec<_> = chosen
            .map(|it| Described {
                name: it.name.into(),
                description: it.description.into(),
                rule: it.rule,
            })
            .collect();
        let is_wrong = |&(right, _): &(u32, &str)| right != theory.limit || theory.prints_limit;
        if let Some((right, rule)) = self.limit.filter(is_wrong) {
            let (name, description) = match theory.limit {
                last if theory.prints_limit => (
                    format!("{last}-printed"),
                    format!(
                        "It stops playing, and prints {last}, if a game has not finished by turn {last}."
                    ),
                ),
                FAR_LIMIT => ("too-high".into(), format!("It plays on far past turn {right}.")),
                last if last < right => (
                    last.to_string(),
                    format!("It answers -1 for a finish on turn {} or later.", last + 1),
                ),
                last => (last.to_string(), format!("It still counts a finish on turn {last}.")),
            };
            all.push(Described { name: format!("turn-limit-{name}"), description, rule });
        }
        all
    }

    pub fn named(&self, names: &[String]) -> Result<Theory> {
        let (mut set, mut limits) = (0, Vec::new());
        for name in names {
            let limit = name.strip_prefix("turn-limit-").filter(|_| self.limit.is_some());
            let limit = limit.and_then(|text| match text {
                "too-high" => Some((FAR_LIMIT, false)),
                _ => {
                    let printed = text.strip_suffix("-printed");
                    let turn = printed.unwrap_or(text).parse().ok()?;
                    (turn <= FAR_LIMIT).then_some((turn, printed.is_some()))
                }
            });
            match (self.mistakes.iter().position(|it| it.name == name), limit) {
                (Some(bit), _) => set |= 1 << bit,
                (_, Some(limit)) => limits.push(limit),
                _ => {
                    let name: String = name.chars().take(60).collect();
                    let allowed = "gridgames.mistakes lists them";
                    return Err(Error::Board(format!(
                        "{name:?} is no mistake of this game; {allowed}"
                    )));
                }
            }
        }
        limits.dedup();
        match limits[..] {
            [] => Ok(Theory { set, ..self.right() }),
            [(limit, prints_limit)] => Ok(Theory { set, limit, prints_limit }),
            _ => Err(Error::Board("a solution has only one turn limit".into())),
        }
    }

    /// What a solution with these mistakes prints, unless it hangs or crashes.
    pub fn answer_with(
        &self,
        engine: &dyn Engine,
        names: &[String],
        runner: &Runner,
    ) -> Result<Option<i64>> {
        let theory = self.named(names)?;
        Ok(match runner.alone(|watch| engine.answer(theory, watch))? {
            Answer::Number(number) => Some(number),
            Answer::Hang | Answer::Crash => None,
        })
    }
}
