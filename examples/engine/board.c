#include "board.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int piece_worth[16][128];
static uint64_t piece_keys[16][128];

static const char piece_letters[] = ".PNBRQK..pnbrqk";
static const char castling_letters[] = "KQkq";

// Each list of directions ends in 0.
static const int steps[KING + 1][9] = {
    [KNIGHT] = {14, 18, 31, 33, -14, -18, -31, -33},
    [BISHOP] = {15, 17, -15, -17},
    [ROOK] = {1, 16, -1, -16},
    [QUEEN] = {1, 16, -1, -16, 15, 17, -15, -17},
    [KING] = {1, 16, -1, -16, 15, 17, -15, -17},
};

static bool on_board(int square) { return !(square & 0x88); }
static bool slides(int kind) { return kind >= BISHOP && kind <= QUEEN; }
static int forward(int side) { return side == WHITE ? 16 : -16; }

static uint64_t scramble(uint64_t x) {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x ^ x >> 32;
}

// Pawns like to advance, the king to stay at home, and the rest the centre.
static int worth(int kind, int file, int rank) {
    static const int material[] = {0, 100, 320, 330, 500, 950, 0};
    static const int per_step_inward[] = {0, 2, 9, 5, 2, 2, -3};
    int inward = (14 - abs(2 * file - 7) - abs(2 * rank - 7)) / 2;
    int advance = kind == PAWN ? 2 * rank * rank : kind == KING && rank == 0 ? 15 : 0;
    return material[kind] + per_step_inward[kind] * inward + advance;
}

void board_init(void) {
    for (int kind = PAWN; kind <= KING; kind++) {
        for (int square = 0; square < 128; square++) {
            piece_worth[kind][square] = piece_worth[kind + 8][square ^ 0x70] = worth(kind, square & 7, square >> 4);
            piece_keys[kind][square] = scramble(256 * kind + square);
            piece_keys[kind + 8][square] = scramble(256 * kind + 128 + square);
        }
    }
}

// Replaces whatever stands on a square.
static void put(Board *board, int square, int piece) {
    int old = board->squares[square];
    board->squares[square] = (uint8_t)piece;
    board->piece_key ^= piece_keys[old][square] ^ piece_keys[piece][square];
    board->score -= side_of(old) == WHITE ? piece_worth[old][square] : -piece_worth[old][square];
    board->score += side_of(piece) == WHITE ? piece_worth[piece][square] : -piece_worth[piece][square];
    if (kind_of(piece) == KING) board->kings[side_of(piece)] = square;
}

bool board_set(Board *board, const char *fen) {
    char pieces[80], side, castling[5], en_passant[3];
    *board = (Board){.en_passant = NO_SQUARE, .kings = {NO_SQUARE, NO_SQUARE}};
    if (sscanf(fen, "%79s %c %4s %2s %d", pieces, &side, castling, en_passant, &board->quiet_plies) < 4) return false;
    int square = 0x70;
    for (const char *c = pieces; *c; c++) {
        const char *letter = strchr(piece_letters, *c);
        if (*c == '/') square -= 24;
        else if (*c >= '1' && *c <= '8') square += *c - '0';
        else if (letter && square >= 0 && square < 128 && on_board(square))
            put(board, square++, (int)(letter - piece_letters));
        else return false;
    }
    board->side = side == 'b';
    for (int i = 0; i < 4; i++) board->castling |= (strchr(castling, castling_letters[i]) != NULL) << i;
    if (en_passant[0] != '-') board->en_passant = (en_passant[0] - 'a') % 8 + (board->side == WHITE ? 0x50 : 0x20);
    return on_board(board->kings[WHITE]) && on_board(board->kings[BLACK]);
}

uint64_t board_key(const Board *board) {
    return board->piece_key ^ scramble((uint64_t)(board->en_passant << 5 | board->castling << 1 | board->side) << 16);
}

// Returns the first square from a square, in a direction, that is taken or off the board.
static int ray_end(const Board *board, int square, int step) {
    do square += step;
    while (on_board(square) && !board->squares[square]);
    return square;
}

static bool holds(const Board *board, int square, int side, int kind) {
    return on_board(square) && board->squares[square] == kind + 8 * side;
}

bool attacked(const Board *board, int square, int by) {
    if (holds(board, square - forward(by) - 1, by, PAWN) || holds(board, square - forward(by) + 1, by, PAWN))
        return true;
    for (int i = 0; i < 8; i++) {
        if (holds(board, square + steps[KNIGHT][i], by, KNIGHT) || holds(board, square + steps[KING][i], by, KING))
            return true;
        int end = ray_end(board, square, steps[QUEEN][i]);
        if (holds(board, end, by, QUEEN) || holds(board, end, by, i < 4 ? ROOK : BISHOP)) return true;
    }
    return false;
}

bool in_check(const Board *board) { return attacked(board, board->kings[board->side], !board->side); }

uint64_t attacks_from(const Board *board, int square, int side, int kind) {
    const int pawn_steps[] = {forward(side) - 1, forward(side) + 1, 0};
    uint64_t attacks = 0;
    for (const int *step = kind == PAWN ? pawn_steps : steps[kind]; *step; step++) {
        for (int to = square + *step; on_board(to); to += *step) {
            attacks |= (uint64_t)1 << plain_square(to);
            if (board->squares[to] || !slides(kind)) break;
        }
    }
    return attacks;
}

static Move *add(Move *moves, int from, int to, int promotion, bool noisy) {
    *moves = (Move){(uint8_t)from, (uint8_t)to, (uint8_t)promotion, noisy};
    return moves + 1;
}

static Move *add_pawn_moves(const Board *board, Move *moves, int from, bool only_noisy) {
    int ahead = from + forward(board->side), rank = (board->side == WHITE ? from : from ^ 0x70) >> 4;
    for (int to = ahead - 1; to <= ahead + 1; to++) {
        if (!on_board(to)) continue;
        int target = board->squares[to];
        bool captures = to != ahead && (target ? side_of(target) != board->side : to == board->en_passant);
        if (!captures && (to != ahead || target)) continue;
        if (rank == 6) {
            for (int kind = QUEEN; kind >= KNIGHT; kind--) moves = add(moves, from, to, kind, true);
        } else if (captures || !only_noisy) {
            moves = add(moves, from, to, EMPTY, captures);
            int further = to + forward(board->side);
            if (!captures && rank == 1 && !board->squares[further]) moves = add(moves, from, further, EMPTY, false);
        }
    }
    return moves;
}

static Move *add_castling(const Board *board, Move *moves) {
    int king = board->kings[board->side], rights = board->castling >> 2 * board->side;
    for (int wing = 0; wing < 2; wing++) {
        int step = wing ? -1 : 1, corner = (king & 0x70) + (wing ? 0 : 7);
        if (rights >> wing & 1 && ray_end(board, king, step) == corner && !in_check(board) &&
            !attacked(board, king + step, !board->side))
            moves = add(moves, king, king + 2 * step, EMPTY, false);
    }
    return moves;
}

int generate(const Board *board, Move *moves, bool only_noisy) {
    Move *end = only_noisy ? moves : add_castling(board, moves);
    for (int from = 0; from < 128; from = (from + 9) & ~8) {
        int piece = board->squares[from], kind = kind_of(piece);
        if (!piece || side_of(piece) != board->side) continue;
        if (kind == PAWN) end = add_pawn_moves(board, end, from, only_noisy);
        for (const int *step = steps[kind]; *step; step++) {
            for (int to = from + *step; on_board(to); to += *step) {
                int target = board->squares[to];
                if (target ? side_of(target) != board->side : !only_noisy) end = add(end, from, to, EMPTY, target);
                if (target || !slides(kind)) break;
            }
        }
    }
    return (int)(end - moves);
}

// The castling rights that end when a move starts or ends on a square.
static const int rights_lost[128] = {[0x07] = 1, [0x00] = 2, [0x04] = 3, [0x77] = 4, [0x70] = 8, [0x74] = 12};

void pass(const Board *board, Board *next) {
    *next = *board;
    next->side = !board->side;
    next->en_passant = NO_SQUARE;
    next->quiet_plies = 0;
}

bool play(const Board *board, Move move, Board *next) {
    int side = board->side, piece = board->squares[move.from], kind = kind_of(piece);
    int distance = abs(move.to - move.from), middle = (move.from + move.to) / 2;
    pass(board, next);
    if (kind != PAWN && !move.noisy) next->quiet_plies = board->quiet_plies + 1;
    next->castling &= ~(rights_lost[move.from] | rights_lost[move.to]);
    put(next, move.from, EMPTY);
    put(next, move.to, move.promotion ? move.promotion + 8 * side : piece);
    if (kind == PAWN && distance == 32) next->en_passant = middle;
    if (kind == PAWN && move.to == board->en_passant) put(next, move.to - forward(side), EMPTY);
    if (kind == KING && distance == 2) {
        put(next, (move.from & 0x70) + (move.to > move.from ? 7 : 0), EMPTY);
        put(next, middle, ROOK + 8 * side);
    }
    return !attacked(next, next->kings[side], !side);
}

const char *move_text(Move move, char *text) {
    text[0] = (char)('a' + (move.from & 7));
    text[1] = (char)('1' + (move.from >> 4));
    text[2] = (char)('a' + (move.to & 7));
    text[3] = (char)('1' + (move.to >> 4));
    text[4] = move.promotion ? piece_letters[move.promotion + 8] : '\0';
    text[5] = '\0';
    return text;
}

uint64_t perft(const Board *board, int depth) {
    if (depth <= 0) return 1;
    Move moves[MAX_MOVES];
    Board next;
    uint64_t paths = 0;
    for (int i = generate(board, moves, false); i-- > 0;)
        if (play(board, moves[i], &next)) paths += perft(&next, depth - 1);
    return paths;
}
