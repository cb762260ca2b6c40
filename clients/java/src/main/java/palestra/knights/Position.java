package palestra.knights;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The state of a knight game. It never changes: {@link #apply} returns a new one.
 *
 * <p>A square is 8 * y + x, with row 0 at the top. Player 2 moves first.
 */
public final class Position {
  public static final int PER_SIDE = 16;
  public static final int PLY_LIMIT = 200;

  private static final int[] DX = {1, 2, 2, 1, -1, -2, -2, -1};
  private static final int[] DY = {2, 1, -1, -2, -2, -1, 1, 2};

  private final int[] board;
  private final int ply;
  private final Move lastMove;
  private final int[] counts = new int[3]; // of empty squares, and of each player's knights

  private Position(int[] board, int ply, Move lastMove) {
    this.board = board;
    this.ply = ply;
    this.lastMove = lastMove;
    for (int knight : board) {
      counts[knight / 100]++;
    }
  }

  /** Returns the position in which a game begins. */
  public static Position start() {
    int[] board = new int[64];
    for (int i = 0; i < PER_SIDE; i++) {
      board[i] = 100 + i;
      board[48 + i] = 200 + i;
    }
    return new Position(board, 0, null);
  }

  /** Returns the position with the given knight, or 0, on each square. The move may be null. */
  public static Position of(int[] board, int ply, Move lastMove) {
    return new Position(board.clone(), ply, lastMove);
  }

  /** Returns where a movement leads from a square, or -1 if that is off the board. */
  public static int jump(int square, int movement) {
    int x = square % 8 + DX[movement];
    int y = square / 8 + DY[movement];
    return x >= 0 && x < 8 && y >= 0 && y < 8 ? 8 * y + x : -1;
  }

  /** Returns the knight on a square, or 0. */
  public int at(int square) {
    return board[square];
  }

  /** Returns a knight's square, or -1 if it is not on the board. */
  public int find(int knight) {
    for (int square = 0; square < board.length; square++) {
      if (board[square] == knight) {
        return square;
      }
    }
    return -1;
  }

  /** Returns the number of moves that the two players have made. */
  public int ply() {
    return ply;
  }

  /** Returns the move that led here. */
  public Optional<Move> lastMove() {
    return Optional.ofNullable(lastMove);
  }

  /** Returns the player to move: 1 or 2. */
  public int player() {
    return 2 - ply % 2;
  }

  /** Returns the player who is not to move. */
  public int opponent() {
    return 3 - player();
  }

  /** Returns how many knights a player has captured. */
  public int captures(int player) {
    return PER_SIDE - counts[3 - player];
  }

  /** Says whether a side is wiped out or the ply limit is reached. */
  public boolean isOver() {
    return ply >= PLY_LIMIT || counts[1] == 0 || counts[2] == 0;
  }

  /** Returns the player with more captures, or 0. Once the game is over, that is the winner. */
  public int leader() {
    if (counts[1] == counts[2]) {
      return 0;
    }
    return counts[1] > counts[2] ? 1 : 2;
  }

  /** Returns the moves by knight and then by movement; none once the game is over. */
  public List<Move> legalMoves() {
    List<Move> moves = new ArrayList<>();
    if (isOver()) {
      return moves;
    }
    for (int knight = 100 * player(); knight < 100 * player() + PER_SIDE; knight++) {
      int source = find(knight);
      for (int movement = 0; source >= 0 && movement < DX.length; movement++) {
        if (isOpen(jump(source, movement))) {
          moves.add(new Move(knight, movement));
        }
      }
    }
    return moves;
  }

  /** Returns the square on which a move ends. An illegal one throws an exception. */
  public int target(Move move) {
    int source = move.knight() / 100 == player() ? find(move.knight()) : -1;
    boolean jumps = source >= 0 && move.movement() >= 0 && move.movement() < DX.length;
    int target = jumps ? jump(source, move.movement()) : -1;
    if (!isOpen(target) || isOver()) {
      throw new IllegalArgumentException(
          move + " is not legal for player " + player() + " on ply " + ply);
    }
    return target;
  }

  /** Returns the position after a move. An illegal one throws an exception. */
  public Position apply(Move move) {
    int[] after = board.clone();
    after[target(move)] = move.knight();
    after[find(move.knight())] = 0;
    return new Position(after, ply + 1, move);
  }

  private boolean isOpen(int square) {
    return square >= 0 && board[square] / 100 != player();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Position that && ply == that.ply && Arrays.equals(board, that.board);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(board) + ply;
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    for (int square = 0; square < board.length; square++) {
      text.append(board[square] == 0 ? "  ." : board[square]).append(square % 8 == 7 ? '\n' : ' ');
    }
    return text.toString();
  }
}
