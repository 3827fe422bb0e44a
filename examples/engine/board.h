// The rules of chess, on a 0x88 board: a square is 16 * rank + file, and any
// number with a bit of 0x88 lies off the board.
#ifndef BOARD_H
#define BOARD_H

#include <stdbool.h>
#include <stdint.h>

enum { WHITE, BLACK };
enum { EMPTY, PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING };
enum { NO_SQUARE = 0x88, MAX_MOVES = 256 };

#define START_FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

typedef struct {
    uint8_t from, to, promotion;
    bool noisy; // a capture or a promotion
} Move;

typedef struct {
    uint8_t squares[128]; // a piece is its kind plus 8 times its side
    int side, castling, en_passant, quiet_plies;
    int kings[2];
    int score; // material and placement, for White
    uint64_t piece_key;
} Board;

static inline int kind_of(int piece) { return piece & 7; }
static inline int side_of(int piece) { return piece >> 3; }
static inline int plain_square(int square) { return (square + (square & 7)) >> 1; } // 0 to 63
static inline bool same_move(Move a, Move b) { return a.from == b.from && a.to == b.to && a.promotion == b.promotion; }

// What a piece is worth on a square, to its own side. Set by board_init.
extern int piece_worth[16][128];

void board_init(void);
bool board_set(Board *board, const char *fen);
uint64_t board_key(const Board *board);

bool attacked(const Board *board, int square, int by);
bool in_check(const Board *board);
// The squares that a piece of a side and kind would attack from a square, with a bit for each plain_square.
uint64_t attacks_from(const Board *board, int square, int side, int kind);

// Lists moves that may still leave the king in check, and returns their number.
int generate(const Board *board, Move *moves, bool only_noisy);
// Plays a move on a copy of the board, and returns whether it was legal.
bool play(const Board *board, Move move, Board *next);
void pass(const Board *board, Board *next);

// The text has room for six characters.
const char *move_text(Move move, char *text);
uint64_t perft(const Board *board, int depth);

#endif
