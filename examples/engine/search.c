#include "search.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "sentei.h"

enum { MATE = 30000, MATED = -MATE + MAX_PLY, TEMPO = 10, HISTORY_LIMIT = 8192, TABLE_SIZE = 1 << 16 };
enum { UPPER = 1, LOWER = 2 };

typedef struct {
    uint64_t key;
    Move move;
    int16_t score;
    uint8_t depth, bounds;
} Entry;

// See "The examples" in docs/own-engine.md for how these were set.
Knob knobs[KNOBS] = {
    [FUTILITY_BASE] = {"FutilityBase", 61, -100, 300},
    [FUTILITY_STEP] = {"FutilityStep", 74, 0, 300},
    [LATE_BASE] = {"LateBase", 11, 0, 24},
    [LATE_STEP] = {"LateStep", 12, 0, 40}, // in tenths
};

static Entry table[TABLE_SIZE];
static Move killers[MAX_PLY];
static int history[16][128];

// The state of one search.
static uint64_t *keys; // keys[ply]; the game's own lie below 0
static int earlier_plies;
static Limits limits;
static clock_t start;
static uint64_t nodes;
static Move line[MAX_PLY + 1]; // line[ply] led to the node at that ply
static int evals[MAX_PLY];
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

uint64_t search_nodes(void) { return nodes; }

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

// A picker hands out the table's move, captures by victim, the killer, and then the quiet moves.
typedef struct {
    const Board *board;
    sentei_node *kit;
    Move moves[MAX_MOVES];
    int ranks[MAX_MOVES];
    // The moves before "next" are taken, and the quiet ones wait from "end" on, unranked, until "quiet" is set.
    int next, end, count;
    bool quiet;
} Picker;

static void swap_moves(Picker *p, int a, int b) {
    Move move = p->moves[a];
    p->moves[a] = p->moves[b];
    p->moves[b] = move;
}

static void begin_picking(Picker *p, const Board *board, sentei_node *kit, Move first, Move killer) {
    p->board = board;
    p->kit = kit;
    p->count = generate(board, p->moves, !kit);
    p->next = p->end = 0;
    p->quiet = false;
    for (int i = 0; i < p->count; i++) {
        Move move = p->moves[i];
        if (!move.noisy && !same_move(move, first) && !same_move(move, killer)) continue;
        int gain = 8 * (kind_of(board->squares[move.to]) + move.promotion) - kind_of(board->squares[move.from]);
        p->ranks[p->end] = same_move(move, first) ? 200 : move.noisy ? gain : -200;
        swap_moves(p, i, p->end++);
    }
}

// Tells the kit who attacks what. Its kinds of piece have the same numbers as ours.
static void survey(const Board *board, sentei_node *kit) {
    sentei_maps maps;
    sentei_begin_maps(&maps, plain_square(board->kings[!board->side]));
    for (int square = 0; square < 128; square = (square + 9) & ~8) {
        int kind = kind_of(board->squares[square]), side = side_of(board->squares[square]);
        if (kind == EMPTY) continue;
        uint64_t attacks = attacks_from(board, square, side, kind);
        if (side == board->side) {
            sentei_own_attacks(&maps, attacks);
            continue;
        }
        sentei_enemy_attacks(&maps, kind, attacks);
        for (int own = PAWN; own < kind; own++) sentei_target(&maps, own, kind, attacks_from(board, square, side, own));
    }
    sentei_survey(kit, &maps);
}

static int score_with_kit(const Board *board, sentei_node *kit, Move move) {
    int piece = board->squares[move.from];
    sentei_move facts = {
        .piece = (uint8_t)kind_of(piece),
        .from = (uint8_t)plain_square(move.from),
        .to = (uint8_t)plain_square(move.to),
        .history = {(int16_t)*history_of(board, move)},
        .columns = {(int16_t)(piece_worth[piece][move.to] - piece_worth[piece][move.from])},
    };
    return sentei_score(kit, &facts);
}

static void rank_quiets(Picker *p) {
    bool learned = sentei_orders(p->kit);
    if (learned) survey(p->board, p->kit);
    for (Move *move = p->moves + p->end; p->end < p->count; move++)
        p->ranks[p->end++] = learned ? score_with_kit(p->board, p->kit, *move) : *history_of(p->board, *move);
    p->quiet = true;
}

// Takes the best move that is left, which then is at next - 1.
static bool pick(Picker *p, Move *move) {
    if (p->next == p->end && p->end < p->count && !sentei_skips_quiets(p->kit)) rank_quiets(p);
    if (p->next == p->end) return false;
    int best = p->next;
    for (int i = best + 1; i < p->end; i++)
        if (p->ranks[i] > p->ranks[best]) best = i;
    int rank = p->ranks[best];
    swap_moves(p, best, p->next);
    p->ranks[best] = p->ranks[p->next];
    p->ranks[p->next] = rank;
    *move = p->moves[p->next++];
    return true;
}

static int quiesce(const Board *board, int alpha, int beta) {
    count_node();
    int best = evaluate(board);
    if (best >= beta) return best;
    Picker picker;
    begin_picking(&picker, board, NULL, (Move){0}, (Move){0});
    for (Move move; best < beta && !stopped && pick(&picker, &move);) {
        Board next;
        int risked = piece_worth[board->squares[move.from]][move.from];
        bool loses = risked > piece_worth[board->squares[move.to]][move.to] + 100;
        if ((loses && attacked(board, move.to, !board->side)) || !play(board, move, &next)) continue;
        int score = -quiesce(&next, -beta, -(best > alpha ? best : alpha));
        if (score > best) best = score;
    }
    return best;
}

// The engine's own rules end the quiet moves of a shallow node that is far below alpha, or has tried many.
static int futility_margin(int depth) { return knobs[FUTILITY_BASE].value + knobs[FUTILITY_STEP].value * depth; }
static int move_limit(int depth) { return knobs[LATE_BASE].value + knobs[LATE_STEP].value * depth * depth / 10; }

static int kind_of_move(Move move) {
    return !has_move(move) ? SENTEI_NO_MOVE : move.noisy ? SENTEI_NOISY : SENTEI_QUIET;
}

static int search(const Board *board, int depth, int ply, int alpha, int beta);

// Searches a later move first with a narrow window, and a reduced depth.
static int search_move(const Board *next, int depth, int reduction, int ply, int alpha, int beta) {
    if (reduction < 0) reduction = 0;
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
    if (entry->key == key && !principal && entry->depth >= depth &&
        entry->bounds & (entry->score >= beta ? LOWER : UPPER))
        return entry->score;

    Board next;
    int eval = evals[ply] = evaluate(board);
    if (!principal && !checked && depth >= 2 && eval >= beta && has_pieces(board)) {
        line[ply + 1] = (Move){0};
        pass(board, &next);
        if (-search(&next, depth - 3 - depth / 4, ply + 1, -beta, -alpha) >= beta) return beta;
    }

    sentei_node kit;
    sentei_enter(&kit, &(sentei_facts){
        .key = key, .nodes = nodes, .depth = depth, .alpha = alpha, .eval = eval, .mated = MATED,
        .pv = principal, .in_check = checked, .improving = ply >= 2 && eval > evals[ply - 2], .side = board->side,
        .table_move = kind_of_move(best_move), .table_bound = entry->key == key ? entry->bounds : 0,
        .table_score = entry->score, .previous = kind_of_move(line[ply]), .columns = {board->quiet_plies},
    });
    int best = -MATE, first_alpha = alpha;
    do {
        Picker picker;
        begin_picking(&picker, board, &kit, best_move, killers[ply]);
        Move move;
        for (int index = 1; alpha < beta && pick(&picker, &move); index++) {
            if (!play(board, move, &next)) continue;
            bool prunable = picker.quiet && !principal && !checked && depth <= 8;
            bool futile = prunable && alpha - eval >= futility_margin(depth);
            bool late = prunable && index > move_limit(depth);
            if (picker.quiet && sentei_governs(&kit)) {
                sentei_verdict verdict = sentei_judge(&kit, picker.ranks[picker.next - 1], futile || late);
                if (verdict == SENTEI_SKIP_REST) break;
                if (verdict == SENTEI_SKIP) continue;
                // The kit stands in for late-move pruning. Futility pruning stays, but not in an audit.
                late = false;
                futile &= !sentei_auditing(&kit);
            }
            if ((futile || late) && best > MATED) break;

            uint64_t nodes_before = nodes;
            int reduction = depth >= 3 && index > 3 && !move.noisy && !checked ? 1 + (index > 12 && depth > 3) : 0;
            if (picker.quiet && depth >= 3) reduction += sentei_reduction(&kit, picker.ranks[picker.next - 1]) / 1024;
            line[ply + 1] = move;
            int score = best == -MATE ? -search(&next, depth - 1, ply + 1, -beta, -alpha)
                                      : search_move(&next, depth, reduction, ply, alpha, beta);
            if (stopped) return 0;
            if (sentei_searched(&kit, score, nodes - nodes_before)) continue;

            if (!move.noisy) reward(board, move, score > alpha ? 32 * min(depth * depth, 64) : -4 * depth);
            if (score >= beta && !move.noisy) killers[ply] = move;
            if (score > best) best = score;
            if (score > alpha) alpha = score, best_move = move;
            if (ply == 0) root_move = best_move;
        }
    } while (sentei_again(&kit));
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
    printf("info depth %d score %s %d nodes %" PRIu64 " time %ld\n",
           depth, mates ? "mate" : "cp", shown, nodes, elapsed());
    return root_move;
}
