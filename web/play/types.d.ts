// The server's answers, as its JSON has them.

export type Level = "easy" | "medium" | "hard" | "expert" | "evil";

export type Spot = "corner" | "centre";

export interface Rules {
  competition: boolean;
  players: string[];
}

export interface Summary extends Rules {
  name: string | null;
  level: Level | null;
  givens: string;
  digits: string;
  cages?: Cage[];
  filled: number;
  elapsed_ms: number;
  outcome: "won" | "revealed" | "lost" | null;
}

export interface View extends Summary {
  revision: number;
  unique: boolean;
  paused: boolean;
  candidates: { automatic: boolean; shown: boolean };
  notes: string[];
  combinations?: string[];
  bad_guesses: string[];
  marks: (string | null)[];
  corner: string[];
  centre: string[];
  tints: (StepCandidate & { colour: string })[];
  guesses: string[];
  clashes: string[];
  mistakes: string[];
  remaining: number[];
  can_undo: boolean;
  can_redo: boolean;
  checkpoints: number;
  turn: number | null;
}

export interface Answer {
  view: View;
  message: string | null;
  scene: Scene | null;
  problems: string[];
  win_file: string | null;
}

export type Action = { action: string } & Record<string, unknown>;

export interface Preferences {
  theme: "system" | "light" | "dark";
  accent: string;
  mark: string;
  input: "standard" | "keyboard" | "mouse";
  wasd: boolean;
  clock: boolean;
  dots: boolean;
  highlights: boolean;
  digit_first: boolean;
  knows_names: boolean;
}

export interface Listed extends Summary {
  id: string;
  changed_ms: number;
}

export interface Home {
  landing: string;
  restart: string | null;
  checks_setup: boolean;
  folder: string;
  max_upload: number;
  preferences: Preferences;
  games: Listed[];
  saves: Listed[];
  drafts: EarlierDraft[];
  techniques: { name: string; title: string; level: Level }[];
  killer_techniques: Home["techniques"];
  suggestion: Standing & { reason: string };
  problems: string[];
}

export interface Finding {
  check: string;
  ok: boolean;
  detail: string;
}

export interface EarlierDraft {
  id: string;
  changed_ms: number;
  draft: Draft;
}

export interface Draft {
  id: string;
  position: { givens: string; digits: string; notes: string[]; cages?: Cage[] };
  unsure: string[];
  unsure_sums: string[];
  unsure_givens: string[];
  unsure_notes: string[];
  remark?: string;
  source?: { picture: string; doubts: Record<string, Doubt> };
  leaf?: { collection: string; number: number; count: number };
  erased: string[];
}

export interface Doubt {
  corners: [number, number][];
  likely: number[];
  is_entry: boolean;
  is_covered: boolean;
}

export interface Inspection {
  draft: Draft;
  revision: number;
  clashes: string[];
  mistakes: string[];
  status: "solved" | "multiple" | "unsolvable" | "invalid" | "undecided";
  fault: string | null;
  solution: string | null;
  kept_earlier?: boolean;
}

export interface Imported {
  game: string | null;
  drafts: Draft[];
  warning: string | null;
  restored?: string;
}

/** What answers the page: the local server, or the web app's workers. */
export interface Host {
  name: "local" | "web";
  /** What the player is told when `send` fails. */
  silence(): string;
  /** A text is JSON. */
  send(method: string, path: string, body?: string | Blob, signal?: AbortSignal): Promise<Response>;
  /** Called once, when the page can be played. */
  settle(page: { home: Home; bring(content: Blob | string): unknown; toast(message: string): void }): void;
  /** What the start screen must say about the safety of the stored games, if anything. */
  riskToGames(hasGames: boolean): Promise<string | null>;
}

export interface Standing {
  name: string;
  title: string;
  level: Level;
  branch: "classic" | "killer" | null;
  shown: number;
  found: number;
  to_go: number;
}

export interface Progress {
  games: { killer: boolean; level: Level; finished: number; won: number; best_ms: number | null }[];
  techniques: Standing[];
}

export interface Task {
  position: Draft["position"];
  places_a_digit: boolean;
  standing: Standing;
}

export interface DrillAnswer {
  verdict?: "right" | "partly" | "wrong";
  message?: string;
  scenes?: Scene[];
  standing: Standing;
  problem: string | null;
}

export interface Review extends Summary {
  is_timed: boolean;
  is_unaided: boolean;
  stalls: {
    at_ms: number;
    took_ms: number;
    was_helped: boolean;
    digits: string;
    technique: string | null;
    title: string;
    scenes: Scene[];
  }[];
}
