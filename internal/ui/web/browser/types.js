// The shapes of the server's answers.

/**
 * @typedef {object} Game
 * @property {string} name
 * @property {'figures' | 'wedges' | 'discs'} style
 * @property {string[]} sides
 * @property {string[]} files
 * @property {string[]} ranks
 * @property {{name: string, symbol: string}[]} kinds
 * @property {boolean} numbersPlies
 * @property {string[]} formats
 * @property {Opponent[]} opponents
 * @property {string[]} levels
 * @property {Language[]} languages
 * @property {boolean} canSetUp
 */
/** @typedef {{id: string, name: string, learned: boolean, analyses: boolean}} Opponent */
/**
 * @typedef {{tag: string, name: string, examples: string[], prompts: {listening: string, youWin: string, youLose:
 * string, draw: string, gameOver: string, nothingToUndo: string}}} Language
 */
/** @typedef {{name: string, value: string}} Pair */
/** @typedef {{value: number, text: string}} Score */
/** @typedef {{position: string, cells: number[], hands: number[][] | null, side: number, check: number}} Frame */
/**
 * @typedef {{code: string, text: string, from: number, to: number, onto: number, kind: number, promoted: number}} Move
 */
/** @typedef {Move & {book: boolean, score: Score | null, depth: number}} Ply */
/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} start
 * @property {number} firstNumber
 * @property {string[]} players
 * @property {Pair[]} tags
 * @property {Ply[]} plies
 * @property {Frame[]} frames
 * @property {Move[]} legal
 * @property {string} result
 * @property {string} verdict
 * @property {boolean} canDeclare
 * @property {boolean} canDeclareDraw
 * @property {string} spoken
 */
/**
 * @typedef {{move: string, declare: boolean, score: Score | null, depth: number, nodes: number, line: string[]}}
 * Thought
 */
/**
 * @typedef {{move: string, command: string, unconfirmed: string, candidates: string[], choices: Move[], reply: string}}
 * Heard
 */

/** @typedef {{score: Score, moves: Move[]}} BestLine */
/** @typedef {Move & {probability: number}} RankedMove */
/**
 * @typedef {{depth: number, nodes: number, lines: BestLine[] | null, ordering: RankedMove[] | null, warnings: string[]
 * | null}} Deepening
 */

/** @typedef {{feature: string, inputs: Pair[], logit: number}} Term */
/**
 * @typedef {Move & {score: Score, matters: boolean, skips: boolean[], wholesale: boolean[],
 *   probability: number, threshold: number, terms: Term[]}} MoveReview
 */
/**
 * @typedef {{eval: Score, alpha: Score, inCheck: boolean, judges: string[], warnings: string[], moves: MoveReview[]}}
 * Review
 */

/** @typedef {{name: string, limits?: string, nps: number, depth: number, forfeits: number}} Player */
/**
 * @typedef {object} Pairing
 * @property {number} games
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number[]} pentanomial
 * @property {boolean} [handicap]
 * @property {number} elo
 * @property {number} elo95
 * @property {number} los
 * @property {{elo0: number, elo1: number, model: string}} [sprt]
 * @property {number} [llr]
 * @property {string} [verdict]
 * @property {Player[]} players
 */
/** @typedef {{ratings: {name: string, elo: number, elo95: number, games: number, score: number}[]}} Tournament */
/**
 * @typedef {object} RunSummary
 * @property {string} path
 * @property {string} kind
 * @property {string} game
 * @property {string} report
 * @property {string} modified
 * @property {boolean} live
 * @property {boolean} behind
 * @property {string} fault
 * @property {number} pairs
 * @property {number} planned
 * @property {boolean} singles means that pairs and planned count games.
 * @property {Pairing | Tournament | null} match
 * @property {number} leader
 * @property {string[]} elo
 * @property {number} leastPairs
 * @property {string} conclusion
 * @property {boolean} interrupted
 * @property {boolean} undecided
 */
/**
 * @typedef {{folder: string, runs: RunSummary[], queues: string[], reports: string[], files: string[], partial:
 * boolean}} Listing
 */
/**
 * @typedef {{games: {number: number, players: string[], result: string, ending: string, plies: number}[], more:
 * boolean}} GamePage
 */
/** @typedef {{name: string, untuned: number, tuned: number, min: number, max: number}} Param */
/**
 * @typedef {RunSummary & GamePage & {settings: Pair[], params: Param[] | null,
 *   trace: {pairs: number, values: number[], interval: number[]}[] | null, bounds: number[] | null}} Run
 */

/**
 * What a page is given. Its signal ends when the visitor goes elsewhere.
 * @typedef {{main: HTMLElement, games: Game[], query: URLSearchParams, signal: AbortSignal}} Visit
 */

export {};

/**
 * @typedef {{id: number, name: string, state: string, priority: number, after?: number, conditions: string, commits?:
 * string[], added: string, ended?: string, problem?: string, games: number, result?: string, run: string}} QueuedTest
 */
/** @typedef {{name: string, state: string, jobs: number, done: number, scale: number, problem?: string}} QueueWorker */
/**
 * @typedef {{serving: boolean, workers: QueueWorker[], pending: QueuedTest[], history: QueuedTest[], ended: number,
 * more: boolean}} QueueView
 */
