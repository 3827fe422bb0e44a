#include "search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "pruning.h"

enum { MATE = 30000, MATED = -MATE + MAX_PLY, TEMPO = 10, HISTORY_LIMIT = 8192, PRUNING_DEPTH = 6, TABLE_SIZE = 1 << 16 };
enum { UPPER = 1, LOWER = 2 };

typedef struct {
    uint64_t key;
    Move move;
    int16_t score;
    uint8_t depth, bounds;
} Entry;

static Entry table[TABLE_SIZE];
static Move killers[MAX_PLY];
static int history[16][128];

// The state of one search.
static uint64_t *keys; // keys[ply]; the game's own lie below 0
static int earlier_plies;
static Limits limits;
static clock_t start;
static uint64_t nodes;
static bool stopped;
static Move root_move;

static int min(int a, int b) { return a < b ? a : b; }
static bool has_move(Move move) { return move.from != move.to; }
static long elapsed(void) { return (long)((clock() - start) * 1000.0 / CLOCKS_PER_SEC); }
static int evaluate(const Board *board) { return (board->side == WHITE ? board->score : -board->score) + TEMPO; }

void search_forget(void) {
    memset(table, 0, sizeof table);
    memset(killers, 0, sizeof killers);
    memset(history, 0, sizeof history);
}

static void count_node(void) {
    nodes++;
    bool out_of_nodes = limits.nodes && nodes >= (uint64_t)limits.nodes;
    bool out_of_time = limits.milliseconds && nodes % 128 == 0 && elapsed() >= limits.milliseconds;
    stopped |= (out_of_nodes || out_of_time) && has_move(root_move);
}

static bool drawn(const Board *board, int ply) {
    for (int back = 4; back <= min(board->quiet_plies, earlier_plies + ply); back += 2)
        if (keys[ply - back] == keys[ply]) return true;
    return board->quiet_plies >= 100;
}

// A null move is unsound where having to move can hurt, as with only pawns.
static bool has_pieces(const Board *board) {
    for (int square = 0; square < 128; square = (square + 9) & ~8) {
        int piece = board->squares[square];
        if (side_of(piece) == board->side && kind_of(piece) > PAWN && kind_of(piece) < KING) return true;
    }
    return false;
}

static int *history_of(const Board *board, Move move) { return &history[board->squares[move.from]][move.to]; }

static void reward(const Board *board, Move move, int bonus) {
    int *score = history_of(board, move);
    *score += bonus - *score * abs(bonus) / HISTORY_LIMIT;
}

typedef struct {
    Move moves[MAX_MOVES];
    int ranks[MAX_MOVES], count;
} MoveList;

// The order is: the table's move, captures by victim, the killer, the rest by history.
static void list_moves(MoveList *list, const Board *board, bool only_noisy, Move first, Move killer) {
    list->count = generate(board, list->moves, only_noisy);
    for (int i = 0; i < list->count; i++) {
        Move move = list->moves[i];
        int gain = 8 * (kind_of(board->squares[move.to]) + move.promotion) - kind_of(board->squares[move.from]);
        list->ranks[i] = same_move(move, first)    ? 4 * HISTORY_LIMIT
                         : move.noisy              ? 3 * HISTORY_LIMIT + gain
                         : same_move(move, killer) ? 2 * HISTORY_LIMIT
                                                   : *history_of(board, move);
    }
}

static Move take_best(MoveList *list) {
    int best = 0;
    for (int i = 1; i < list->count; i++)
        if (list->ranks[i] > list->ranks[best]) best = i;
    Move move = list->moves[best];
    list->count--;
    list->moves[best] = list->moves[list->count];
    list->ranks[best] = list->ranks[list->count];
    return move;
}

static int quiesce(const Board *board, int alpha, int beta) {
    count_node();
    int best = evaluate(board);
    if (best >= beta) return best;
    MoveList list;
    list_moves(&list, board, true, (Move){0}, (Move){0});
    while (list.count > 0 && best < beta && !stopped) {
        Move move = take_best(&list);
        Board next;
        bool loses = piece_worth[board->squares[move.from]][move.from] > piece_worth[board->squares[move.to]][move.to] + 100;
        if ((loses && attacked(board, move.to, !board->side)) || !play(board, move, &next)) continue;
        int score = -quiesce(&next, -beta, -(best > alpha ? best : alpha));
        if (score > best) best = score;
    }
    return best;
}

static Facts facts_of(const Board *board, Move move, int depth, int alpha, int index) {
    int piece = board->squares[move.from];
    int gain = piece_worth[piece][move.to] - piece_worth[piece][move.from];
    return (Facts){depth, alpha - evaluate(board) - gain, index, *history_of(board, move), kind_of(piece), checks_directly(board, move)};
}

static int search(const Board *board, int depth, int ply, int alpha, int beta);

// Searches a later move first with a narrow window, and a reduced depth.
static int search_move(const Board *next, int depth, int reduction, int ply, int alpha, int beta) {
    int score = -search(next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha);
    if (score > alpha && (reduction > 0 || beta > alpha + 1)) score = -search(next, depth - 1, ply + 1, -beta, -alpha);
    return score;
}

static int search(const Board *board, int depth, int ply, int alpha, int beta) {
    uint64_t key = keys[ply] = board_key(board);
    if (ply > 0 && drawn(board, ply)) return 0;
    bool checked = in_check(board), principal = beta > alpha + 1;
    if (checked) depth = depth > 0 ? depth + 1 : 1;
    if (depth <= 0 || ply == MAX_PLY - 1) return quiesce(board, alpha, beta);
    count_node();

    Entry *entry = &table[key % TABLE_SIZE];
    Move best_move = entry->key == key ? entry->move : (Move){0};
    if (entry->key == key && !principal && entry->depth >= depth && entry->bounds & (entry->score >= beta ? LOWER : UPPER)) return entry->score;

    Board next;
    if (!principal && !checked && depth >= 2 && evaluate(board) >= beta && has_pieces(board)) {
        pass(board, &next);
        if (-search(&next, depth - 3 - depth / 4, ply + 1, -beta, -alpha) >= beta) return beta;
    }

    // The guards: samples come only from where the model will be asked.
    bool prunable = !principal && !checked && depth <= PRUNING_DEPTH;
    bool audited = prunable && samples_audit(depth);
    int best = -MATE, first_alpha = alpha, index = 0;
    MoveList list;
    list_moves(&list, board, false, best_move, killers[ply]);
    while (list.count > 0 && alpha < beta) {
        Move move = take_best(&list);
        index++;
        bool candidate = prunable && !move.noisy && best > MATED && (prune_enabled || audited);
        Facts facts = candidate ? facts_of(board, move, depth, alpha, index) : (Facts){0};
        bool pruned = candidate && prune_enabled && model_prunes(&facts);
        if ((pruned && !audited) || !play(board, move, &next)) continue;

        uint64_t nodes_before = nodes;
        int reduction = depth >= 3 && index > 3 && !move.noisy && !checked ? 1 + (index > 12 && depth > 3) : 0;
        int score = best == -MATE ? -search(&next, depth - 1, ply + 1, -beta, -alpha) : search_move(&next, depth, reduction, ply, alpha, beta);
        if (stopped) return 0;
        if (candidate && audited) samples_add(&facts, score > alpha, nodes - nodes_before);
        // A pruned move was searched for its label alone, and must not change the result.
        if (pruned) continue;

        if (!move.noisy) reward(board, move, score > alpha ? 32 * min(depth * depth, 64) : -4 * depth);
        if (score >= beta && !move.noisy) killers[ply] = move;
        if (score > best) best = score;
        if (score > alpha) alpha = score, best_move = move;
        if (ply == 0) root_move = best_move;
    }
    if (best == -MATE) return checked ? -MATE + ply : 0;

    // A mate's score depends on the ply, so the table keeps only its move.
    int bounds = abs(best) >= -MATED ? 0 : (best < beta ? UPPER : 0) | (best > first_alpha ? LOWER : 0);
    *entry = (Entry){key, best_move, (int16_t)best, (uint8_t)depth, (uint8_t)bounds};
    return best;
}

Move search_best(Game *game, Limits given) {
    keys = game->keys + game->plies;
    earlier_plies = game->plies;
    limits = given;
    start = clock();
    nodes = 0;
    stopped = false;
    root_move = (Move){0};

    int depth = 0, score = 0;
    while (depth < MAX_PLY - 1 && (!limits.depth || depth < limits.depth)) {
        int deeper = search(&game->board, depth + 1, 0, -MATE, MATE);
        if (stopped) break;
        depth++;
        score = deeper;
    }
    bool mates = abs(score) >= -MATED;
    int shown = !mates ? score : score > 0 ? (MATE - score + 1) / 2 : -(MATE + score) / 2;
    printf("info depth %d score %s %d nodes %" PRIu64 " time %ld\n", depth, mates ? "mate" : "cp", shown, nodes, elapsed());
    return root_move;
}
