// The back end's answers, and what the screens share. This file is only for the type checker.

/** @import { Chart, Evolution } from "../../lab/page/types.js" */

/**
 * @typedef {{ text: string, isWarning: boolean }} Note
 * @typedef {{ heading: string, key: string, label: string, help: string, default: string | null,
 *   isOnOrOff: boolean }} Row
 * @typedef {{ place: string, rows: Row[], sets: string[], presets: { name: string, description: string }[],
 *   mostLogBytes: number, mostSourceBytes: number }} Setup
 * @typedef {{ rules: string | null, settings: Record<string, string>, features: string[], notes: Note[],
 *   command: string, python: string }} Plan
 */

/**
 * A status is the share of the work that is done, and a line about it.
 * @typedef {{ state: "working" | "done" | "stopped" | "failed", result: any, problem: Note | null,
 *   heard: { status: [number, string] | null, lines: string[], notes: Note[] } }} Job
 */

/**
 * A score is the texts of a mean and of its interval. A listed run with a problem has only its names.
 * @typedef {{ saved: number, method: string, seed: number, rules: string, game: string, isTetris: boolean,
 *   generations: number, unit: string, scoreName: string, score: [string, string] | null, isAtItsLimit: boolean,
 *   isInTraining: boolean }} Summary
 * @typedef {Summary & { name: string, sweep: string | null, problem?: Note }} Listed
 * @typedef {{ terms: number, mean: number | null, capped: number, weights: Record<string, number>,
 *   formulas: Record<string, string>, meanings: Record<string, string> }} Size
 * @typedef {Summary & { stamp: [number, number], pieces: number, seconds: number, median: number | null,
 *   startScore: [string, string] | null, keepsItsStart: boolean, chart: Chart | null, hasChampion: boolean,
 *   weights: [string, number][], sizes: Size[], startFeatures: string[], whyNotResumed: string | null }} Shown
 */

/**
 * The result of the job `compare`. The table's first row has its headings. Duels have only the text.
 * @typedef {{ text: string, rules: string | null,
 *   table: [string[], { mean: number, interval: [number, number] } | null][] }} Compared
 */

/**
 * Counted places end with the number that a feature has there.
 * @typedef {{ shape: string, column: number, row: number, fatal: boolean, score?: number, lines?: number,
 *   shortlisted?: boolean, features?: Record<string, number> }} Placed
 * @typedef {{ cells: [number[], number][], columns: [number, number][], rows: [number, number][] }} Counted
 * @typedef {{ name: string, definition: string, formula: string, value: number | null, weight: number | null }} Valued
 * @typedef {{ width: number, height: number, hasNet: boolean, looksAhead: boolean, weights: [string, number][],
 *   features: Valued[], counted: Counted, problem: Note | null, notes: Note[],
 *   explained: { placements: Placed[], best: number | null, inputs?: Record<string, number> } }} Inspected
 */

/**
 * The result of the job `tune`.
 * @typedef {{ tuning: { predicted_before: number | null, predicted_after: number | null, predicted_board: string,
 *   source: string | null, not_tuned: string | null }, text: string, files: { path: string, bytes: number[] }[],
 *   problem: Note | null }} Tuned
 */

/**
 * @typedef {{ setup: Setup, plan: Plan, train: string, resume: null, job: Job | null, stop: null, runs: Listed[],
 *   run: Shown, repeat: [string, string[]], curves: Chart, compare: null, game: Evolution,
 *   export: { text: string, notes: Note[] }, inspect: Inspected, logger: string, tune: null }} Answers
 */

/**
 * What can be done with runs that are in no folder. `open` adds a checkpoint, and gives the name of its run.
 * @typedef {{ checkpoint: (run: string) => Promise<BlobPart>, open: (file: File) => Promise<string>,
 *   remove: (run: string) => Promise<void> }} Keeping
 */

/**
 * `draft` holds the form of a new run, by the keys of an experiment file.
 * @typedef {{ setup: Setup, runs: Listed[], draft: Map<string, string>, stage: import("../../lab/page/stage.js").Stage,
 *   redraw: () => void, listRuns: () => Promise<void> }} App
 * @typedef {{ title: string, showsGame?: boolean, isStarting?: boolean, enter?: () => unknown,
 *   poll?: () => Promise<unknown>, leave?: () => void, otherPieces?: () => unknown, view: () => unknown }} Screen
 */

export {};
