/** @file The shapes of what the server sends and takes, after its Rust types. */

/**
 * @typedef {"UP" | "RIGHT" | "DOWN" | "LEFT"} Direction
 * @typedef {[index: number, direction: Direction]} Slide
 * @typedef {number} Place A tile's number, by row and then column.
 * @typedef {{ slide: Slide, rotation: number, to: Place }} Choice A move; `null` is a pass.
 * @typedef {{ connectors: string[][], treasures: string[][][] }} Tiles
 * @typedef {{ tilekey: string, "1-image": string, "2-image": string }} Tile
 */

/**
 * A player on the board. `goal` and `homeward` are missing where they are secret.
 * @typedef {{ seat: number, at: Place, home: Place, treasures: number, goal?: Place,
 *   homeward?: boolean }} Piece
 * @typedef {{ board: Tiles, spare: Tile, last: Slide | null, pieces: Piece[] }} Scene
 * @typedef {{ seat: number, path: Place[] }} Walk
 * @typedef {{ scene: Scene, round: number, mover: number | null, goalsLeft: number,
 *   forbidden: Slide | null, walk: Walk | null }} Frame
 * @typedef {{ scene: Scene, destinations: [to: Place, before: Place][] }} Preview
 */

/**
 * @typedef {{ name: string, color: string, ejection: string | null }} Player
 * @typedef {{ seat: number, round: number, choice: Choice | null, collected: boolean,
 *   ejected: string | null }} Step
 * @typedef {"finished" | "nobody-moved" | "nobody-left" | "round-limit"} Ending
 * @typedef {{ winners: number[], ending: Ending,
 *   merit: "home" | "survival" | "treasures" | "distance" }} Verdict
 * @typedef {{ rows: number, columns: number, slides: Slide[], players: Player[],
 *   human: number | null, awaitsHuman: boolean, live: boolean, steps: Step[],
 *   verdict: Verdict | null }} Log
 * @typedef {{ deal: { rows: number, columns: number, goals: number } }
 *   | { resume: { source: string, frame: number } }} Start
 * @typedef {{ start: Start, seats: (number | null)[] }} NewGame
 */

/**
 * @typedef {"blocks" | "walls"} MazeKind
 * @typedef {{ kind: MazeKind, width: number, height: number, rows: string[] }} Picture
 * @typedef {{ x: number, y: number, bearing: number }} Position In half-cells from the
 *   south-west, and eighths of a turn clockwise from north.
 * @typedef {"forward" | "left" | "right" | "quit"} Key
 * @typedef {{ mazeName: string, seen: Picture, position: Position, moves: number,
 *   bumped: boolean, over: boolean, solvable: boolean }} Sight
 * @typedef {{ generate: { style: string, side: number } } | { file: number }} NewWalk
 */

/**
 * @typedef {[x: number, y: number, walls: number, color: string | null, text: string]} Mark
 * @typedef {"goal" | "exit" | "crash" | "limit" | "timeout" | "forbidden"} RunEnding
 * @typedef {Position & { moves: number, mishap?: "bump" | "reset" }} FilmFrame
 * @typedef {{ ending: RunEnding, moves: number | null, total_moves: number,
 *   score: number | null }} Outcome
 * @typedef {{ bot: string, mazeName: string, start: string | null, outcome: Outcome,
 *   message: string | null, truth: Picture, shortest: number | null, route: Position[],
 *   frames: FilmFrame[], seenAt: (number | null)[][],
 *   visits: [frame: number, x: number, y: number][],
 *   drawings: { after: number, marks: Mark[] }[] }} Film
 * @typedef {{ recorded: [bot: string, source: string][], house: string[] }} Rivals
 */

/**
 * @typedef {{ id: number, name: string, kind: "games" | "runs" | "state" | "maze",
 *   entries: number, warning: string | null }} Description
 * @typedef {{ label: string, games: number, score: number | null,
 *   score_interval: [number, number] | null, ejected: number }} PlayerFigures
 * @typedef {{ label: string, runs: number, solved: number, mean_moves: number | null,
 *   mean_shortest: number | null }} ExplorerFigures
 * @typedef {{ name: string, won: boolean, ejected: boolean }} Seat
 * @typedef {{ index: number | null, seats: Seat[], turns: number, ending: Ending }} GameRow
 * @typedef {Outcome & { bot: string, maze: string, start: string | null,
 *   shortest: number | null }} RunRow
 * @typedef {{ sort: string, descending: boolean, page: number, bot: string }} Paging An empty
 *   `bot` means all.
 * @typedef {[shortest: number, moves: number | null, entry: number]} Point
 * @typedef {{ bot: string, points: Point[] }} Series
 */

/**
 * @template Row
 * @typedef {{ rows: [entry: number, row: Row][], page: number, pages: number }} Rows
 */

/**
 * @typedef {{ source: string, names: string[], turns: number, live: boolean }} ListedGame
 * @typedef {{ bots: string[], styles: { name: string, description: string, kind: MazeKind }[],
 *   files: Description[], tables: ListedGame[], broadcasts: ListedGame[],
 *   walks: { source: string, name: string, live: boolean }[] }} Lobby
 */

export {};
