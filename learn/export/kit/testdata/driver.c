// Puts made-up nodes to the kit, after the commands in its arguments. After each audit of a pruning it
// prints what the kit then decides. driver.rs does the same.
#define SENTEI_HISTORIES 2
#define SENTEI_MOVE_COLUMNS 1
#define SENTEI_NODE_COLUMNS 2
#define SENTEI_IMPLEMENTATION
#include "sentei.h"

enum { MOVES = 8 };
static uint64_t state;
static uint64_t next(void) { return sentei_mix(++state); }
static int below(int n) { return (int)(next() % (uint64_t)n); }

static sentei_squares sparse(void) {
    uint64_t a = next(), b = next();
#ifdef SHOGI
    return sentei_join((a & b) >> 1, a >> 46 & b & 0x3ffff, 63);
#else
    return a & b;
#endif
}

// Sorts a list of any length, with ties and scores on both sides of the limit, and returns a digest of it.
static int sort_digest(const sentei_node *n) {
    struct {
        short place;
        int score, spare;
    } list[SENTEI_MAX_MOVES];
    const int count = below(4) ? below(40) : SENTEI_MAX_MOVES - below(20), under = below(40);
    for (int i = 0; i < count; i++) {
        list[i].place = (short)i, list[i].spare = i % 7;
        list[i].score = sentei_sort_limit(n) + below(30 * SENTEI_TAGS) - under * SENTEI_TAGS;
    }
    SENTEI_SORT(n, list, count, score);
    int digest = 0;
    for (int i = 0; i < count; i++) digest = (digest * 601 + list[i].place + list[i].spare) % 1000003;
    return digest;
}

// Returns a digest of the verdicts on the later moves, when the engine's own rules skip all that the kit lets pass.
static int later_verdicts(sentei_node *n, int verdict, const int *scores) {
    static sentei_node searching;
    searching = *n;
    int digest = 0;
    for (int i = 1; i < MOVES && verdict != SENTEI_SKIP_REST; i++) {
        if (verdict == SENTEI_SEARCH) sentei_searched(&searching, n->facts.alpha, 1);
        verdict = (int)sentei_judge(n, scores[i], false);
        if (verdict != (int)sentei_judge(&searching, scores[i], false)) puts("a skipped move counts otherwise");
        digest = 3 * digest + verdict;
    }
    return digest;
}

// Whether any call would change the search of a node.
static bool acts(sentei_node *n) {
    return sentei_searched(n, 0, 1) || sentei_orders(n) || sentei_governs(n) || sentei_skips_quiets(n) ||
           sentei_judge(n, -99999, true) != SENTEI_SEARCH || sentei_reduction(n, 99999) || sentei_margin(n, 99999) ||
           sentei_again(n);
}

static void visit(uint64_t count, bool idle) {
    static sentei_node n;
    sentei_facts f;
    f.key = next(), f.nodes = count, f.depth = 1 + below(4), f.alpha = below(900) - 300, f.eval = 0, f.mated = -9999;
    f.pv = f.in_check = false, f.cut = below(2), f.improving = below(2), f.side = below(2), f.table_move = below(3);
    f.table_bound = below(4), f.table_score = below(200), f.previous = below(3), f.previous_history = below(99999);
    f.phase = below(20), f.columns[0] = 5000000 + below(9), f.columns[1] = 7;
    if (count % 100 == 0) f.alpha = 50, f.eval = -INT32_MAX;
    sentei_enter(&n, &f);
    if (!sentei_auditing(&n)) {
        if (idle && acts(&n)) puts("it acts without a model");
        return;
    }
    sentei_searched(&n, f.alpha, 1);

    sentei_maps maps;
    const int king = below(SENTEI_NO_SQUARE + 1);
#ifdef SHOGI
    sentei_begin_maps(&maps, king, 80 - king / 2, king / 3);
#else
    sentei_begin_maps(&maps, king);
#endif
    for (int i = 0; i < 3; i++) {
        const int kind = 1 + below(SENTEI_KINDS - 1), victim = 1 + below(SENTEI_KINDS - 1);
        sentei_enemy_attacks(&maps, kind, sparse());
        sentei_own_attacks(&maps, sparse());
        sentei_target(&maps, kind, victim, sparse());
    }
    sentei_survey(&n, &maps);
    int scores[MOVES], values[MOVES];
    sentei_move moves[MOVES];
    for (int i = 0; i < MOVES; i++) {
        sentei_move m;
        m.piece = (uint8_t)(1 + below(6));
        m.from = (uint8_t)below(SENTEI_NO_SQUARE), m.to = (uint8_t)below(SENTEI_NO_SQUARE);
#ifdef SHOGI
        m.promotes = i == 1;
        if (i == 2) m.from = (uint8_t)(SENTEI_NO_SQUARE + count % 7);
#endif
        m.history[0] = (int16_t)(below(65536) - 32768), m.history[1] = (int16_t)(below(900) - 400);
        m.columns[0] = (int16_t)below(100);
        moves[i] = m;
        scores[i] = sentei_score(&n, &m);
        values[i] = m.history[0] / 100 + below(300) - 300;
    }
    const int audited = sentei_reduction(&n, scores[0]);
    if (count % 50 == 1) sentei_judge(&n, MOVES, false); // a score that is not the kit's
    for (int i = 0; i < MOVES && sentei_judge(&n, scores[i], i > 4) == SENTEI_SEARCH; i++)
        if (count % 50 != 3 && (count % 50 != 2 || i != 2)) sentei_searched(&n, values[i], (uint64_t)i);
    if (!sentei_again(&n) || !sentei_governs(&n)) return;
    sentei_searched(&n, f.alpha, 1);
    const int skips = sentei_skips_quiets(&n);
    if (sentei_reduction(&n, scores[0])) puts("the last survey still counts");
    sentei_survey(&n, &maps);
    for (int i = 0; i < MOVES; i++) scores[i] = sentei_score(&n, &moves[i]);
    if (sentei_reduction(&n, scores[0]) != audited) puts("an audit reduces otherwise");
    const int verdict = (int)sentei_judge(&n, scores[0], false);
    const int later = later_verdicts(&n, verdict, scores);
    printf("%d %d %d %d %d %d %d\n", skips, verdict, sentei_reduction(&n, scores[0]), sentei_margin(&n, scores[0]),
           sentei_sort_limit(&n) / SENTEI_TAGS, sort_digest(&n), later);
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++) sentei_command(argv[i]);
    const bool idle = !strcmp(argv[argc - 1], "setoption name Idle value true");
    for (uint64_t count = 0; count < 6000; count++) {
        char position[32];
        snprintf(position, sizeof position, "position %d", (int)count);
        if (count % 500 == 0) sentei_command("ucinewgame"), sentei_command(position);
        visit(count, idle);
    }
    return 0;
}
