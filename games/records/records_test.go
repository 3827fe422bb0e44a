package records

import (
	"bytes"
	"context"
	"encoding/hex"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
)

const (
	foolsMate = "[White \"Réti\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"
	badGame   = "[Result \"*\"]\n\n1. e4 e4 *\n\n"
	usiLine   = "startpos moves 7g7f 3c3d\n"
)

func both() []*games.Game { return []*games.Game{shogi.Game(), chess.Game()} }

// lineGame is a game that brings no record format of its own.
func lineGame() *games.Game {
	game := *chess.Game()
	game.ReadRecords, game.Formats, game.Extensions = nil, nil, nil
	return &game
}

func put(t *testing.T, folder, name, content string) string {
	t.Helper()
	path := filepath.Join(folder, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700),
		os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func zstded(text string) string {
	w, _ := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	return string(w.EncodeAll([]byte(text), nil))
}

func readAll(
	ctx context.Context, game *games.Game, options Options, paths ...string,
) (read []games.Record, skipped []*Fault, err error) {
	options.Games = both()
	options.OnSkip = func(fault *Fault) { skipped = append(skipped, fault) }
	for record, err := range Read(ctx, game, paths, options) {
		if err != nil {
			return read, skipped, err
		}
		read = append(read, record)
	}
	return read, skipped, nil
}

func TestEveryWrappingReadsAlike(t *testing.T) {
	text := foolsMate + foolsMate
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for name, content := range map[string]string{
		"plain":         text,
		"gzip":          gzipped(text),
		"joined gzip":   gzipped(foolsMate) + gzipped(foolsMate),
		"gzip twice":    gzipped(gzipped(text)),
		"zstd":          zstded(text),
		"parallel zstd": "\x50\x2a\x4d\x18\x04\x00\x00\x00abcd" + zstded(foolsMate) + zstded(foolsMate),
		"Windows":       "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"Latin-1":       strings.ReplaceAll(text, "é", "\xe9"),
		"UTF-16, gzip":  gzipped(wide),
	} {
		path := put(t, t.TempDir(), "no-extension", content)
		if game := Detect(path, both()); game == nil || game.Name != "chess" {
			t.Errorf("%s: not detected as chess", name)
		}
		game, stream := DetectStream(strings.NewReader(content), both())
		if game == nil {
			t.Fatalf("%s: the stream's game is unknown", name)
		}
		read, _, err := readAll(t.Context(), game, Options{Strict: true, Stdin: stream}, path, "-")
		if err != nil || len(read) != 4 {
			t.Fatalf("%s: %d games, %v", name, len(read), err)
		}
		for i, record := range read {
			if len(record.Moves) != 4 || record.Players[0] != "Réti" || record.Line != 1+i%2*5 {
				t.Errorf("%s: game %d is %+v", name, i, record)
			}
		}
	}
}

func TestBzip2(t *testing.T) {
	packed, _ := hex.DecodeString("425a6839314159265359823a2e5e00000ad9800010400008802f82dd00200031" +
		"434d3000441a69a68d923384578c174a84521a413359f8bb9229c2848411d172f0")
	read, _, err := readAll(t.Context(), shogi.Game(), Options{Stdin: bytes.NewReader(packed)}, "-")
	if err != nil || len(read) != 1 || len(read[0].Moves) != 2 {
		t.Errorf("got %v, %v", read, err)
	}
}

func TestABadGameIsSkippedOrFatal(t *testing.T) {
	path := put(t, t.TempDir(), "a.pgn", badGame+foolsMate+badGame+foolsMate)
	read, skipped, err := readAll(t.Context(), chess.Game(), Options{}, path)
	if err != nil || len(read) != 2 || len(skipped) != 2 {
		t.Fatalf("%d read, %d skipped, %v", len(read), len(skipped), err)
	}
	if skipped[0].Line != 3 || !strings.HasPrefix(skipped[1].Error(), path+": line 12: ") {
		t.Errorf("skipped %v", skipped)
	}
	read, _, err = readAll(t.Context(), chess.Game(), Options{Strict: true}, path)
	if len(read) > 0 || err == nil || err.Error() != skipped[0].Error() {
		t.Errorf("strict: %d read, %v", len(read), err)
	}
}

func TestUnusableFiles(t *testing.T) {
	for content, want := range map[string]string{
		"":                                    "the file is empty",
		badGame:                               "no usable record of chess; line 3: ",
		strings.Repeat(usiLine, heldFaults+1): "it looks like shogi",
		"#YANEURAOU-DB2016 1.00\n":            "it is a book of shogi",
		"PK\x03\x04rest":                      "zip data is damaged",
		"\x00\x01\x02\x00\x00\x00":            "binary data",
		"\x1f\x8bnot really gzip":             "gzip data is damaged",
	} {
		path := put(t, t.TempDir(), "a.pgn", content)
		_, skipped, err := readAll(t.Context(), chess.Game(), Options{}, path)
		if err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) ||
			len(skipped) > 0 {
			t.Errorf("%.30q: %d skipped, %v; want %s", content, len(skipped), err, want)
		}
	}
}

func TestACutFileIsAnErrorAndGivesNoCutGame(t *testing.T) {
	text := strings.Repeat(foolsMate, 3000)
	for _, packed := range []string{gzipped(text), zstded(text)} {
		for _, size := range []int{12, len(packed) / 2, len(packed) * 9 / 10, len(packed) - 1} {
			read, _, err := readAll(t.Context(), chess.Game(), Options{Stdin: strings.NewReader(packed[:size])}, "-")
			if err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%d of %d bytes: %v", size, len(packed), err)
			}
			if slices.ContainsFunc(read, func(r games.Record) bool { return len(r.Moves) != 4 }) {
				t.Errorf("%d of %d bytes gave part of a game", size, len(packed))
			}
		}
	}
}

func TestFolders(t *testing.T) {
	folder := t.TempDir()
	want := []string{
		put(t, folder, "a.PGN.gz", gzipped(foolsMate)), put(t, folder, "b/c.pgn", foolsMate),
		put(t, folder, "empty.pgn", ""),
	}
	put(t, folder, "README.md", "about")
	put(t, folder, "._a.pgn", "\x00\x05\x16\x07")
	var names []string
	read, skipped, err := readAll(t.Context(), chess.Game(),
		Options{OnFile: func(name string) { names = append(names, name) }}, folder)
	if err != nil || len(read) != 2 || len(skipped) != 1 || !slices.Equal(names, want) {
		t.Errorf("%d read from %v, skipped %v, %v", len(read), names, skipped, err)
	}
	if _, _, err := readAll(t.Context(), chess.Game(), Options{Strict: true}, folder); err == nil {
		t.Error("strict reading passed an empty file")
	}
	if _, _, err := readAll(t.Context(), shogi.Game(), Options{}, folder); err == nil ||
		!strings.Contains(err.Error(), "looks like chess") {
		t.Errorf("as shogi: %v", err)
	}
}

func TestAMissingFileFailsBeforeAnyIsRead(t *testing.T) {
	path := put(t, t.TempDir(), "a.pgn", foolsMate)
	if read, _, err := readAll(t.Context(), chess.Game(), Options{}, path, path+"x"); len(read) > 0 ||
		!errors.Is(err, os.ErrNotExist) {
		t.Errorf("%d read, %v", len(read), err)
	}
}

type endless struct{ offset int }

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, foolsMate[e.offset%len(foolsMate):])
	e.offset += n
	return n, nil
}

func TestReadingStreamsAndStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen []error
	for _, err := range Read(ctx, chess.Game(), []string{"-"}, Options{Stdin: new(endless)}) {
		seen = append(seen, err)
		cancel()
	}
	if !slices.Equal(seen, []error{nil, context.Canceled}) {
		t.Errorf("got %v", seen)
	}
	for _, err := range Read(t.Context(), chess.Game(), []string{"-"}, Options{Stdin: new(endless)}) {
		if err != nil {
			t.Error(err)
		}
		break
	}
}

func TestDetect(t *testing.T) {
	for _, test := range []struct{ name, content, want string }{
		{"wrong.pgn", usiLine, "shogi"},
		{"a", "4k3/8/8/8/8/8/8/4K2R w K -\n", "chess"},
		{"a", shogi.Game().Start().String(), "shogi"},
		{"broken.pgn", badGame, "chess"},
		{"a", "some words\n", ""},
	} {
		got := ""
		if game := Detect(put(t, t.TempDir(), test.name, test.content), both()); game != nil {
			got = game.Name
		}
		if got != test.want {
			t.Errorf("%s, %q: got %q", test.name, test.content, got)
		}
	}
}

func TestAFaultIsOneOfTheFormatThatTheFileShows(t *testing.T) {
	for _, test := range []struct{ content, game, want string }{
		{"手数----指手--\n1 ２六歩(27)\n**深さ=3\n*\n2 ８五歩(83)\n*1. e4 e5 1-0\n", "shogi", "line 5: ply 2: illegal"},
		{"▲２六歩\n*\n△８五歩\n*\n", "shogi", "line 3: ply 2: illegal"},
		{"PI\n+\n+2725FU\n*\n1-0\n", "shogi", `line 4: "*" is not a CSA`},
		{"[Event \"a\"]\n[Black \"b\"]\n1.P2g-2e 1-0\n", "shogi", "line 3: ply 1: illegal"},
		{"startpos moves 2g2e\n", "shogi", "line 1: ply 1: illegal"},
		{"[White \"羽生\"]\n[Sente \"?\"]\n1. e4 e5\n2. Ke3 {先手}\n", "chess", "line 4: ply 3: illegal"},
		{"startpos moves e2e5\n", "chess", "line 1: ply 1: illegal"},
		{"8/8/8/8/8/8/8/8 w - -\n", "chess", "line 1: "},
	} {
		game, stream := DetectStream(strings.NewReader(test.content), both())
		if game == nil || game.Name != test.game {
			t.Errorf("%q is not detected as %s", test.content, test.game)
			continue
		}
		read, _, err := readAll(t.Context(), game, Options{Stdin: stream}, "-")
		if len(read) > 0 || err == nil || !strings.Contains(err.Error(), test.game+"; "+test.want) {
			t.Errorf("%q: %d read, %v; want %s", test.content, len(read), err, test.want)
		}
	}
}

func TestLinesKeepTheResult(t *testing.T) {
	game := lineGame()
	record, err := game.ParseLine("startpos moves e2e4 e7e5")
	if err != nil {
		t.Fatal(err)
	}
	record.Outcome = games.Outcome{Result: games.SecondWins, Ending: games.TimeForfeit}
	file := bytes.NewBufferString("# a comment\n\nstartpos moves e2e5\nstartpos moves f2f3 e7e5 g2g4 d8h4\n")
	if err := Write(file, game, record); err != nil {
		t.Fatal(err)
	}
	read, skipped, err := readAll(t.Context(), game, Options{Stdin: file}, "-")
	if err != nil || len(read) != 2 || len(skipped) != 1 || skipped[0].Line != 3 {
		t.Fatalf("%v, skipped %v, %v", read, skipped, err)
	}
	if read[0].Outcome.Ending != games.Checkmate || read[1].Outcome != record.Outcome ||
		!slices.Equal(read[1].Moves, record.Moves) {
		t.Errorf("got %+v", read)
	}
}

func TestHashSeesContentAndOrderButNoNames(t *testing.T) {
	hash := func(contents ...string) string {
		var paths []string
		for _, content := range contents {
			paths = append(paths, put(t, t.TempDir(), "a.pgn", content))
		}
		digest, err := Hash(t.Context(), chess.Game(), paths)
		if err != nil {
			t.Fatal(err)
		}
		return digest
	}
	want := hash("a", "b")
	if hash("a", "b") != want || slices.Contains([]string{hash("b", "a"), hash("ab"), hash("a", "c")}, want) {
		t.Error("the hash does not follow the content")
	}
	if _, err := Hash(t.Context(), chess.Game(), []string{"-"}); err == nil {
		t.Error("standard input was used up for a hash")
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		foolsMate, gzipped(foolsMate), zipped("a/b.pgn", foolsMate), kingsPawn, zstded(usiLine),
		"startpos moves e2e4 # 1-0 time\n",
		"position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1 moves e1g1\r\n", gzipped(zstded(badGame + foolsMate)),
		"\xff\xfe1\x00.\x00e\x004\x00",
	} {
		f.Add(seed)
	}
	all := append(both(), lineGame())
	f.Fuzz(func(t *testing.T, content string) {
		for _, game := range all {
			read, _, err := readAll(t.Context(), game, Options{Stdin: strings.NewReader(content)}, "-")
			var fault *Fault
			if err == nil && len(read) == 0 || err != nil && !errors.As(err, &fault) {
				t.Errorf("%s: %d read, %v", game.Name, len(read), err)
			}
			// The games' own formats have targets of their own.
			if game.ReadRecords == nil {
				requireLinesReadBack(t, game, read)
			}
		}
	})
}

func requireLinesReadBack(t *testing.T, game *games.Game, read []games.Record) {
	for _, record := range read {
		var line strings.Builder
		if err := Write(&line, game, record); err != nil {
			t.Fatal(err)
		}
		again, err := parseLine(game, line.String())
		if err != nil || !slices.Equal(again.Moves, record.Moves) ||
			again.Final().Status() != record.Final().Status() || again.Outcome != record.Outcome {
			t.Errorf("%q reads back as %+v, error %v", &line, again, err)
		}
	}
}
