// As much of UCI as a match needs. There is one thread, so "stop" is not heard.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "search.h"
#define SENTEI_IMPLEMENTATION
#include "sentei.h"

static Game game;

// Returns what follows a word in a line, or NULL.
static char *after(char *line, const char *word) {
    char *found = strstr(line, word);
    return found ? found + strlen(word) : NULL;
}

static long number_after(char *line, const char *word) {
    const char *rest = after(line, word);
    return rest ? atol(rest) : 0;
}

static void introduce(void) {
    puts("id name Example\nid author The Sentei authors");
    for (Knob *k = knobs; k < knobs + KNOBS; k++)
        printf("option name %s type spin default %d min %d max %d\n", k->name, k->value, k->least, k->most);
    sentei_print_options();
    puts("uciok");
}

static void set_option(char *line) {
    for (Knob *k = knobs; k < knobs + KNOBS; k++)
        if (after(line, k->name)) k->value = (int)number_after(line, " value ");
}

static bool play_word(const char *word) {
    Move moves[MAX_MOVES];
    char text[6];
    Board next;
    for (int i = generate(&game.board, moves, false); i-- > 0 && game.plies < MAX_GAME;) {
        if (strcmp(move_text(moves[i], text), word) || !play(&game.board, moves[i], &next)) continue;
        game.keys[game.plies++] = board_key(&game.board);
        game.board = next;
        return true;
    }
    return false;
}

static void set_position(char *line) {
    char *fen = after(line, " fen "), *moves = after(line, " moves ");
    game.plies = 0;
    bool sound = board_set(&game.board, fen ? fen : START_FEN);
    for (char *word = moves ? strtok(moves, " ") : NULL; word && sound; word = strtok(NULL, " "))
        sound = play_word(word);
    if (!sound) {
        fputs("cannot set up that position\n", stderr);
        exit(1);
    }
}

static void go(char *line) {
    if (after(line, " perft ")) {
        printf("%" PRIu64 "\n", perft(&game.board, (int)number_after(line, " perft ")));
        return;
    }
    Limits limits = {
        (int)number_after(line, " depth "), number_after(line, " nodes "), number_after(line, " movetime "),
    };
    long clock = number_after(line, game.board.side == WHITE ? " wtime " : " btime ");
    long increment = number_after(line, game.board.side == WHITE ? " winc " : " binc ");
    if (clock > 0) limits.milliseconds = 1 + clock / 30 + (increment < clock ? increment : clock) / 2;
    if (!limits.depth && !limits.nodes && !limits.milliseconds) limits.milliseconds = 1000;

    char text[6];
    Move move = search_best(&game, limits);
    printf("bestmove %s\n", move.from == move.to ? "0000" : move_text(move, text));
}

// Searches the first positions of a game against itself. The count tells one build's search from another's.
static int bench(void) {
    uint64_t nodes = 0;
    char text[6];
    clock_t start = clock();
    for (int ply = 0; ply < 8; ply++) {
        play_word(move_text(search_best(&game, (Limits){.depth = 7}), text));
        nodes += search_nodes();
    }
    printf("%" PRIu64 " nodes %.0f nps\n", nodes, (double)nodes * CLOCKS_PER_SEC / (double)(clock() - start + 1));
    return 0;
}

int main(int argc, char **argv) {
    static char line[8 * MAX_GAME];
    board_init();
    board_set(&game.board, START_FEN);
    if (argc > 1 && !strcmp(argv[1], "bench")) return bench();
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = '\0';
        if (sentei_command(line)) continue;
        if (!strcmp(line, "uci")) introduce();
        else if (!strcmp(line, "isready")) puts("readyok");
        else if (!strcmp(line, "ucinewgame")) search_forget();
        else if (!strncmp(line, "setoption", 9)) set_option(line);
        else if (!strncmp(line, "position", 8)) set_position(line);
        else if (!strncmp(line, "go", 2)) go(line);
        else if (!strcmp(line, "quit")) break;
        fflush(stdout);
    }
    return 0;
}
