// An engine whose id name shows its build, its library's, and the file "beside" as
// found from the working folder, from argv[0] and from its own executable.
// With the option Trace it adds to that file at every go, and with Dump it makes a
// new file in that folder. It opens nets/own.nnue, and keeps gen1.bin open.
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int library(void);

static void show(const char *dir) {
	char path[2 * PATH_MAX], word[16] = "none";
	snprintf(path, sizeof path, "%s/beside", dir);
	FILE *file = fopen(path, "r");
	if (file && fscanf(file, "%15s", word) == 1) fclose(file);
	printf(" %s", word);
}

int main(int argc, char **argv) {
	char line[PATH_MAX], trace[PATH_MAX] = "/dev/null", dump[PATH_MAX] = "", path[2 * PATH_MAX];
	FILE *net = fopen("nets/own.nnue", "r");
	if (net) fclose(net);
	snprintf(path, sizeof path, "gen%d.bin", argc);
	net = fopen(path, "r");
	while (fgets(line, sizeof line, stdin) && strcmp(line, "quit\n")) {
		if (!strcmp(line, "uci\n")) {
			printf("id name %d %d", BUILD, library());
			show(".");
			show(dirname(strdup(argv[0])));
			show(dirname(realpath("/proc/self/exe", NULL)));
			puts("\noption name EvalDir type string default eval\noption name Trace type string default");
			puts("option name Dump type string default\noption name Tables type string default\nuciok");
		} else if (!strcmp(line, "isready\n")) {
			puts("readyok");
		} else if (!strncmp(line, "go", 2)) {
			FILE *file = fopen(trace, "a");
			fputs(line, file);
			fclose(file);
			snprintf(path, sizeof path, "%s/%d", dump, getpid());
			if (*dump) fclose(fopen(path, "w"));
			puts("bestmove e2e4");
		}
		sscanf(line, "setoption name Trace value %[^\n]", trace);
		sscanf(line, "setoption name Dump value %[^\n]", dump);
		fflush(stdout);
	}
}
