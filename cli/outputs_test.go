//go:build unix

package cli

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func filesHere(t *testing.T) map[string]string {
	files := map[string]string{}
	_ = filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			t.Fatal(err)
		}
		content, _ := os.ReadFile(path)
		files[path] = string(content)
		return nil
	})
	return files
}

func TestNoOutputHarmsAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	const quick = " --game chess --nodes 20 --max-plies 4 --pairs 1"
	runCLI(t, strings.Fields("match hand none --out run --log run/engines.log"+quick)...).wantSuccess()
	for name, content := range map[string]string{
		"book.txt": "1. e4 *", "other.epd": "8/8/8/8/8/8/8/K6k w - -",
		"spsa.txt": "razor.margin, 99, 40, 200, 8, 0.002",
		"engine":   "#!/bin/sh\n", "script.py": "pass", "eval/nn.txt": "1", "mine.yaml": "seed: 2",
		"books/a.txt": "1. d4 *",
		"m.sentei":    string(testGames()[1].Models["learned"]),
	} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700),
			os.WriteFile(name, []byte(content), 0o700)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("book.txt", "soft"), os.Link("book.txt", "hard"), os.Symlink("run", "latest"),
		os.Symlink("../spsa.txt", "books/link"), os.Symlink("new/journal", "dangling")); err != nil {
		t.Fatal(err)
	}
	before := filesHere(t)
	for _, c := range [][2]string{
		{"match hand none --openings book.txt --log book.txt" + quick, "the input book.txt"},
		{"match hand none --openings book.txt --log soft" + quick, "the input book.txt"},
		{"tune hand --openings soft --log run/../hard" + quick, "the input soft"},
		{"tune hand --params spsa.txt --log spsa.txt" + quick, "the input spsa.txt"},
		{"match hand none --log other.epd" + quick, "a book"},
		{"match hand none --config mine.yaml --log mine.yaml" + quick, "the config file"},
		{"match hand none --log latest/journal" + quick, "journal"},
		{"match hand none --out new --log new/journal" + quick, "needs for itself"},
		{"match hand none --out new --log dangling" + quick, "needs for itself"},
		{"match hand none --out new --log ./new/games.pgn" + quick, "needs for itself"},
		{"match cmd=./engine none --log engine" + quick, "the engine"},
		{"match cmd=./engine,arg=script.py none --log script.py" + quick, "the engine's file"},
		{"bench speed cmd=./engine,option.EvalDir=eval --out eval/nn.txt", "the engine's file"},
		{"bench --player learned,model=m.sentei --depth 1 --out m.sentei", "the model m.sentei"},
		{"bench perft --depth 1 --out m.sentei", "a model"},
		{"bench perft --depth 1 --out engine", "a program"},
		{"stats --pentanomial 1,2,3,4,5 --out run/journal", "journal"},
		{"records books --out spsa.txt", "the input books"},
		{"analyze book.txt --depth 1 --report run/journal", "journal"},
		{"analyze book.txt --depth 1 --report run/a --out latest/a", "the same file"},
		{"collect --positions 1 --records books --out books/a.txt", "the input books"},
		{"collect --positions 1 --out m.sentei", "a model"},
		{"collect --positions 1 --out run/journal", "journal"},
		{"train eval --positions 1 --out run/games.pgn", "a file of games"},
		{"train eval --positions 1 --keep new --out new/journal", "needs for itself"},
	} {
		runCLI(t, strings.Fields(c[0])...).wantFailure(exitUsage, c[1])
		if !maps.Equal(before, filesHere(t)) {
			t.Fatalf("%s changed the files", c[0])
		}
	}

	piped, err := os.Open("book.txt")
	if err != nil {
		t.Fatal(err)
	}
	defer piped.Close()
	cliRun{stdin: piped}.run(t, "records", "-", "--out", "book.txt").wantFailure(exitUsage, "would overwrite")

	// Earlier outputs are replaced or continued, whatever words they share with the command.
	for range 2 {
		runCLI(t, strings.Fields("match hand none --out hand --log hand/chess"+quick)...).wantSuccess()
		runCLI(t, strings.Fields("match hand none --log /dev/null"+quick)...).wantSuccess()
		runCLI(t, "records", "book.txt", "--out", "other.epd").wantSuccess()
		runCLI(t, "bench", "perft", "--game", "chess", "--depth", "1", "--out", "chess").wantSuccess()
	}
}

func TestEveryFlagThatWritesIsGuarded(t *testing.T) {
	writes := regexp.MustCompile(`^(write|keep|append|save) `)
	eachCommand(freshRoot(), func(cmd *cobra.Command) {
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) {
			path := placeholder(flag) == "file" || placeholder(flag) == "folder"
			if guarded := slices.Contains(outputFlags, flag.Name); guarded != (path && writes.MatchString(flag.Usage)) {
				t.Errorf("%s --%s: outputFlags and its usage disagree", cmd.Name(), flag.Name)
			}
		})
	})
}
