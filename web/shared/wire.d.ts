// `make wire` generates this file from the Rust types, whose comments explain the fields.

export type Accent = "blue" | "teal" | "violet" | "amber";

export type Action = { "action": "play" } & Move | { "action": "write", cells: Array<string>, digit: number, pen: Pen } | { "action": "erase", cells: Array<string> } | { "action": "undo" } | { "action": "redo" } | { "action": "rewind" } | { "action": "solve" } | { "action": "single" } | { "action": "singles" } | { "action": "every-single" } | { "action": "guide" } & GuideRequest | { "action": "play-step" } | { "action": "technique", technique: Technique } | { "action": "check" } | { "action": "candidates" } & CandidateMode | { "action": "pause", paused: boolean } | { "action": "tick" } | { "action": "leave" };

export type Analysed = { titles: Array<[Technique, string]>, solutions: number | null, is_at_limit: boolean, true_candidates: Array<string> | null, redundant: Array<string> | null, symmetry: Array<Symmetry>, techniques: { [key in Technique]?: number } | null, suggestion: SuggestedGiven | null };

export type Answer = { view: View, problems: Array<string>, win_file: string | null, message: string | null, scene: Scene | null };

export type Cage = { sum: number, cells: Array<string> };

export type Candidate = { cell: string, digit: number };

export type CandidateMode = { automatic: boolean, shown: boolean };

export type ChainNode = { cells: Array<string>, digit: number };

export type Colour = "yellow" | "green" | "purple" | "orange";

export type Constraint = { type: string, cell?: string, cells?: Array<string>, circle?: Array<string>, direction?: string, sum?: number };

export type Created = { id: Id };

export type Depth = "nudge" | "look" | "why" | "move";

export type Doubt = { corners: [[number, number], [number, number], [number, number], [number, number]], likely: Array<number>, is_entry: boolean, is_covered: boolean };

export type Draft = { id?: Id, position: Position, unsure: Array<string>, unsure_sums: Array<string>, unsure_givens: Array<string>, unsure_notes: Array<string>, remark?: string, source?: Source, leaf?: Leaf, game?: Id, erased: Array<string>, unfinished_regions?: string };

export type Drawing = { houses: Array<string>, summed: Array<string>, targets: Array<string>, shaded: Array<string>, rays: Array<Ray>, cells: Array<string>, erase: Array<string>, marks: Array<Mark>, links: Array<Link>, ban: Array<Candidate>, restore: Array<Candidate>, set: Array<Candidate> };

export type DrillAnswer = { standing: Standing, uncounted: string | null, next: Standing | null, problem: string | null } & (DrillVerdict | { scenes: Array<Scene> });

export type DrillVerdict = { "verdict": "right", scenes: Array<Scene> } | { "verdict": "partly", message: string } | { "verdict": "wrong", message: string };

export type EarlierDraft = { id: Id, changed_ms: number, draft: Draft };

export type Ending = "won" | "revealed" | "lost";

export type Exhibit = { look: Look, variant: Variant, title: string, summary: string, sample: Position };

export type GuideRequest = { "ask": "nudge" } | { "ask": "hint" } | { "ask": "check" } | { "ask": "why-not", cell?: string, digit?: number } | { "ask": "cell", cell?: string } | { "ask": "next" } | { "ask": "back" } | { "ask": "skip" } | { "ask": "lesson" } | { "ask": "withdraw" } | { "ask": "close" };

export type Home = { landing: string, restart: string | null, checks_setup: boolean, folder: string, max_upload: number, preferences: Preferences, games: Array<Listed>, saves: Array<Listed>, drafts: Array<EarlierDraft>, suggestion: Suggestion, problems: Array<string> };

export type Id = string;

export type Imported = { game: Id | null, drafts: Array<Draft>, warning: string | null, restored?: string };

export type Ink = { "kind": "line", points: Array<[number, number]>, width: number, pigment: Pigment } | { "kind": "disc", centre: [number, number], radius: number, pigment: Pigment } | { "kind": "square", centre: [number, number], radius: number, pigment: Pigment } | { "kind": "text", centre: [number, number], size: number, text: string };

export type Input = "standard" | "keyboard" | "mouse";

export type Inspection = { draft: Draft, revision: number, clashes: Array<string>, mistakes: Array<string>, status: Solvability, solution: string | null, fault: string | null, look: Look, recipe: Recipe };

export type Kept = { kept_earlier: boolean, draft: Draft, revision: number, clashes: Array<string>, mistakes: Array<string>, status: Solvability, solution: string | null, fault: string | null, look: Look, recipe: Recipe };

export type Leaf = { collection: Id, number: number, count: number };

export type LessonScene = { title: string, paragraphs: Array<string>, terms: Array<string>, digits: string, cages: Array<Cage>, look: Look, candidates: Array<string>, lit: Drawing, text: string, legend: Array<[Sign, string]> };

export type Level = "easy" | "medium" | "hard" | "expert" | "evil";

export type LevelRecord = { kind: string, killer: boolean, level: Level, finished: number, won: number, best_ms: number | null };

export type Link = { from: ChainNode, to: ChainNode, strong: boolean };

export type Listed = { id: Id, changed_ms: number, name: string | null, level: Level | null, givens: string, digits: string, look: Look, recipe: Recipe, filled: number, elapsed_ms: number, outcome: Ending | null, competition: boolean, players: Array<string>, size?: number, regions?: string, constraints?: Array<Constraint>, cages?: Array<Cage> };

export type Look = { size: number, name: string, sentences: Array<string>, regions: Array<Array<string>>, houses: { [key in string]: Array<string> }, blank_cages: Array<Cage>, sketch: Sketch, clues: Array<[string, Array<string>]> };

export type Mark = { cell: string, digit: number, role: Role };

export type Move = { "move": "place", cell: string, digit: number } | { "move": "erase", cell: string } | { "move": "ban", cell: string, digit: number } | { "move": "unban", cell: string, digit: number } | { "move": "mark", cell: string, colour: Colour | null } | { "move": "pencil", cell: string, spot: Spot, digits: string } | { "move": "tint", cell: string, digit: number, colour: Colour | null } | { "move": "guess", cell: string, digit: number } | { "move": "checkpoint" } | { "move": "restore" } | { "move": "retreat" } | { "move": "restart" } | { "move": "batch", moves: Array<Move> } | { "move": "reveal", solution: string };

export type Offered = { name: Technique, title: string, level: Level };

export type PageGrids = { drafts: Array<Draft>, solutions: number, refusals: Array<string> };

export type PaperBoard = { position: Position, unsure: Array<string>, mistakes: Array<string>, look: Look, symbols: string | null };

export type PdfPage = { pages: number, pages_to_read: number, png: string, is_complete: boolean };

export type Pen = "digit" | "guess" | "strike" | Colour | Spot;

export type Pigment = "paper" | "pen" | "white" | "black" | "shade" | "grey" | "darkgrey" | "green" | "purple" | "blue" | "orange";

export type Position = { givens: string, digits: string, notes: Array<string>, size?: number, regions?: string, constraints?: Array<Constraint>, cages?: Array<Cage> };

export type Preferences = { theme: Theme, accent: Accent, mark: Colour, input: Input, wasd: boolean, clock: boolean, dots: boolean, highlights: boolean, digit_first: boolean, aloud: boolean, knows_names: boolean, pinned: Array<string> };

export type ProgressReport = { games: Array<LevelRecord>, techniques: Array<Standing>, extra_techniques: Array<Standing>, variant_techniques: Array<Standing> };

export type Ray = { from: string, to: string };

export type Recipe = { size: number, variants: Array<Variant> };

export type Restored = { restored: string };

export type Review = { is_timed: boolean, is_unaided: boolean, stalls: Array<ReviewPlace>, mistakes: Array<ReviewPlace>, headline: string, text: string, practise: Technique | null, name: string | null, level: Level | null, givens: string, digits: string, look: Look, recipe: Recipe, filled: number, elapsed_ms: number, outcome: Ending | null, competition: boolean, players: Array<string>, size?: number, regions?: string, constraints?: Array<Constraint>, cages?: Array<Cage> };

export type ReviewPlace = { at_ms: number, took_ms: number, was_helped: boolean, digits: string, technique: Technique | null, title: string, scenes: Array<Scene> };

export type Role = "key" | "second" | "third" | "extra" | "on" | "off";

export type Scene = { depth: Depth | null, heading: string, title: string, progress: string, preface: Array<string>, before: Array<string>, text: string, spoken: string, technique: Technique | null, names: string, buttons: Array<string>, asks: string | null, choices: string, lit: Drawing, past: Drawing, changed: Array<string>, candidates: Array<string> | null, lesson: LessonScene | null };

export type Sight = { corners: [[number, number], [number, number], [number, number], [number, number]] | null, board: PaperBoard | null, clear: number, advice: string | null };

export type Sign = "house" | "summed" | "target" | "shaded" | "ray" | "cell" | "strong" | "weak" | "ban" | "set" | Role;

export type Sketch = { under: Array<Ink>, over: Array<Ink>, margin: number };

export type Solvability = "solved" | "multiple" | "unsolvable" | "invalid" | "undecided";

export type Source = { picture: Id, is_cropped: boolean, doubts: { [key in string]: Doubt } };

export type Spot = "corner" | "centre";

export type Standing = { name: Technique, title: string, level: Level, branch: string | null, to_go: number, shown: number, found: number };

export type SuggestedGiven = { cell: string, digit: number, solutions: number | null };

export type Suggestion = { reason: string, name: Technique, title: string, level: Level, branch: string | null, to_go: number, shown: number, found: number };

export type Summary = { name: string | null, level: Level | null, givens: string, digits: string, look: Look, recipe: Recipe, filled: number, elapsed_ms: number, outcome: Ending | null, competition: boolean, players: Array<string>, size?: number, regions?: string, constraints?: Array<Constraint>, cages?: Array<Cage> };

export type Symmetry = "none" | "half-turn" | "quarter-turn" | "mirror" | "diagonal";

export type Task = { position: Position, look: Look, places_a_digit: boolean, standing: Standing };

export type Technique = "mistake" | "full-house" | "last-in-cage" | "naked-single" | "hidden-single" | "thermometer" | "dot-pairs" | "forbidden-neighbours" | "whisper" | "palindrome" | "renban" | "between-line" | "quadruple" | "arrow" | "region-sum" | "little-killer" | "sandwich" | "only-combination" | "rule-of-45" | "cage-combinations" | "pointing" | "claiming" | "shut-out" | "needed-on-clue" | "needed-digit" | "locked-in-cage" | "naked-pair" | "hidden-pair" | "naked-triple" | "hidden-triple" | "innies-outies" | "law-of-leftovers" | "naked-quad" | "hidden-quad" | "naked-quint" | "clue-fillings" | "clue-conflict" | "innie-outie-difference" | "conflicting-combinations" | "killer-tuple" | "x-wing" | "swordfish" | "skyscraper" | "two-string-kite" | "empty-rectangle" | "xy-wing" | "xyz-wing" | "w-wing" | "unique-rectangle" | "jellyfish" | "finned-fish" | "bug-plus-one" | "avoidable-rectangle" | "remote-pair" | "simple-colouring" | "multi-colouring" | "x-chain" | "xy-chain" | "aic" | "als-xz" | "sue-de-coq" | "als-xy-wing" | "franken-fish" | "mutant-fish" | "pattern-overlay" | "als-xy-chain" | "death-blossom" | "als-aic" | "forcing-chain" | "reveal";

export type Theme = "system" | "light" | "dark";

export type Tint = { colour: Colour, cell: string, digit: number };

export type Tried = { position: Position };

export type Variant = "classic" | "killer" | "diagonal" | "windoku" | "jigsaw" | "disjoint" | "anti-knight" | "anti-king" | "non-consecutive" | "odd-even" | "thermo" | "arrow" | "kropki" | "xv" | "whispers" | "renban" | "palindrome" | "between" | "region-sum" | "little-killer" | "sandwich" | "quadruple";

export type View = { revision: number, unique: boolean, paused: boolean, candidates: CandidateMode, notes: Array<string>, combinations?: Array<string>, bad_guesses: Array<string>, marks: Array<Colour | null>, corner: Array<string>, centre: Array<string>, tints: Array<Tint>, guesses: Array<string>, clashes: Array<string>, mistakes: Array<string>, remaining: Array<number>, can_undo: boolean, can_redo: boolean, checkpoints: number, turn: number | null, techniques: Array<Offered>, name: string | null, level: Level | null, givens: string, digits: string, look: Look, recipe: Recipe, filled: number, elapsed_ms: number, outcome: Ending | null, competition: boolean, players: Array<string>, size?: number, regions?: string, constraints?: Array<Constraint>, cages?: Array<Cage> };
