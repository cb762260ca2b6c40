// What frames.go and human.go send.

export interface Scene {
  opening: number;
}

export interface Question {
  ply: number;
  player: number;
  moves: { from: number; to: number; choice: string }[];
}
