package selfplay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/internal/journal/matchlog"
	"github.com/sentei/sentei/player/protocol/fakeengine"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
)

func TestAnInterruptedMatchEndsAsAnUndisturbedOne(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		o := cheapMatch(t, 8, "hand", "none")
		o.Dir = t.TempDir()
		want, _ := playMatch(t, game, o)
		wantGames := timelessGames(t, game, o.Dir)

		o.Dir, o.Jobs, o.Pairs = t.TempDir(), 3, 1000
		ctx, cancel := context.WithCancel(t.Context())
		o.Progress = func(done, _ int) {
			if done == 3 {
				cancel()
			}
		}
		if _, err := Match(ctx, game, o); !errors.Is(err, context.Canceled) {
			t.Fatalf("error %v", err)
		}
		cancel()
		o.Jobs, o.Pairs = 2, 8
		got, _ := playMatch(t, game, o)
		if timeless(t, got) != timeless(t, want) || timelessGames(t, game, o.Dir) != wantGames {
			t.Errorf("%s: got\n%vwant\n%v", game.Name, got, want)
		}
		o.Pairs = 2
		fewer, warnings := playMatch(t, game, o)
		wantPhrases(t, warnings, "already holds 8 pairs")
		wantAgreement(t, game, o.Dir, fewer)
	}
}

func TestAMatchMendsWhatACrashLeaves(t *testing.T) {
	game, o := chess.Game(), cheapMatch(t, 4, "hand", "none")
	o.Dir = t.TempDir()
	want, _ := playMatch(t, game, o)
	journalPath := filepath.Join(o.Dir, journal.FileName)
	wantGames, pgn, whole := timelessGames(t, game, o.Dir), contentOf(t, gamesPath(game, o.Dir)),
		contentOf(t, journalPath)
	lines := strings.SplitAfter(whole, "\n")

	for name, c := range map[string]struct {
		journal, games string
		kept           int
	}{
		"a torn last record": {whole[:len(whole)-40], pgn, 3},
		"a torn last game":   {whole, pgn[:len(pgn)-40], 4},
		"no games":           {whole, "", 4},
		"an altered game":    {whole, strings.Replace(pgn, "hand", "hind", 1), 4},
		"a game too many":    {whole, pgn + pgn[:500], 4},
		"a gap":              {lines[0] + lines[4] + lines[1], pgn[:100], 2},
	} {
		overwrite(t, journalPath, c.journal)
		overwrite(t, gamesPath(game, o.Dir), c.games)
		var counts []int
		o.Progress = func(done, _ int) { counts = append(counts, done) }
		got, _ := playMatch(t, game, o)
		if timeless(t, got) != timeless(t, want) || timelessGames(t, game, o.Dir) != wantGames {
			t.Errorf("%s: got\n%vwant\n%v", name, got, want)
		}
		if counts[0] != c.kept || len(counts)-1 != 4-c.kept {
			t.Errorf("%s: progress %v, want it to go on from %d", name, counts, c.kept)
		}
	}

	overwrite(t, journalPath, lines[0]+lines[1]+"x"+lines[2]+lines[3])
	overwrite(t, gamesPath(game, o.Dir), pgn)
	_, err := Match(t.Context(), game, o)
	if wantRefusal(t, err, "line 3 is damaged"); contentOf(t, gamesPath(game, o.Dir)) != pgn {
		t.Error("a damaged journal cost the game file")
	}
}

func TestAChangedMatchIsRefusedByName(t *testing.T) {
	book, weights := fileWith(t, "book.epd", twoOpenings), fileWith(t, "weights.bin", "1")
	base := cheapMatch(t, 1, "hand", fakeengine.Player()+",name=fake,option.Book File="+weights)
	base.Dir, base.Openings = t.TempDir(), []string{book}
	playMatch(t, chess.Game(), base)
	before := contentOf(t, filepath.Join(base.Dir, journal.FileName))

	for want, change := range map[string]func(*MatchOptions){
		"seed was":               func(o *MatchOptions) { o.Seed++ },
		`limits was "nodes=150"`: func(o *MatchOptions) { o.Limits.Nodes++ },
		"clock was":              func(o *MatchOptions) { o.CPUClock = true },
		"max-plies was":          func(o *MatchOptions) { o.Adjudication.MaxPlies++ },
		"sprt was not set":       func(o *MatchOptions) { o.SPRT = &SPRT{Elo1: 5} },
		"player 1 futility.margin": func(o *MatchOptions) {
			o.Players[0].Params = map[string]int{"futility.margin": 120}
		},
		`player 1 was "hand"`:            func(o *MatchOptions) { slices.Reverse(o.Players) },
		"player 2 arg 2 was not set":     func(o *MatchOptions) { _, o.Players[1].Args = fakeengine.Command("seed=2") },
		"player 2 option.Book File file": func(*MatchOptions) { overwrite(t, weights, "2") },
		"openings was sha256:": func(*MatchOptions) {
			overwrite(t, book, strings.Replace(twoOpenings, "f6", "d6", 1))
		},
	} {
		o := base
		o.Players = slices.Clone(base.Players)
		change(&o)
		_, err := Match(t.Context(), chess.Game(), o)
		if wantRefusal(t, err, want); !errors.Is(err, ErrOptions) {
			t.Errorf("%v is no ErrOptions", err)
		}
		overwrite(t, book, twoOpenings)
		overwrite(t, weights, "1")
	}
	if contentOf(t, filepath.Join(base.Dir, journal.FileName)) != before {
		t.Error("a refusal changed the journal")
	}
}

func TestARebuiltEngineIsRefused(t *testing.T) {
	o := cheapMatch(t, 1, "hand", fakeengine.Player())
	program := contentOf(t, o.Players[1].Command)
	o.Dir, o.Players[1].Command = t.TempDir(), fileWith(t, "engine.exe", program)
	playMatch(t, chess.Game(), o)
	overwrite(t, o.Players[1].Command, program+"rebuilt")
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "player 2 engine build was sha256:")
}

func TestAChangedModelIsRefused(t *testing.T) {
	searcher, err := search.New(chess.Game(), search.Options{Preset: pruning.Hand, HashMB: 1})
	if err != nil {
		t.Fatal(err)
	}
	recorder, err := searcher.Record(pruning.RecorderOptions{Kind: pruning.LearnedKind})
	if err != nil {
		t.Fatal(err)
	}
	model := pruning.Model{Schema: recorder.Take().Schema}
	layouts, err := model.Layouts()
	for _, layout := range layouts {
		model.Weights = append(model.Weights, make([][pruning.Decisions]int16, layout.Size))
	}
	before, errBefore := model.MarshalBinary()
	model.Thresholds[pruning.Prune].Base--
	after, errAfter := model.MarshalBinary()
	if err := errors.Join(err, errBefore, errAfter); err != nil {
		t.Fatal(err)
	}

	path := fileWith(t, "model.sentei", string(before))
	o := cheapMatch(t, 1, "learned,model="+path, "hand")
	o.Dir = t.TempDir()
	playMatch(t, chess.Game(), o)
	_, err = Match(t.Context(), shogi.Game(), o)
	wantRefusal(t, err, "chess", "shogi")
	overwrite(t, path, string(after))
	_, err = Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "player 1 model was sha256:")
}

func TestAnEvaluationIsKnownByItsContent(t *testing.T) {
	const path = "../games/chess/models/network.eval"
	o := cheapMatch(t, 1, "hand,name=a,eval="+path, "none")
	o.Dir = t.TempDir()
	playMatch(t, chess.Game(), o)
	o.Pairs, o.Players[0].Evaluator = 2, "./"+path
	if result, _ := playMatch(t, chess.Game(), o); result.Games != 4 {
		t.Errorf("went on to %d games", result.Games)
	}
	o.Players[0].Evaluator = "tables"
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "evaluator was")
}

func TestTwoMatchesCannotShareAFolder(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	o.Dir = t.TempDir()
	second := o
	var err error
	o.Progress = func(done, _ int) {
		if done == 1 {
			_, err = Match(t.Context(), chess.Game(), second)
		}
	}
	result, _ := playMatch(t, chess.Game(), o)
	if !errors.Is(err, journal.ErrLocked) {
		t.Errorf("the second match: error %v", err)
	}
	wantAgreement(t, chess.Game(), o.Dir, result)
}

func TestAUsersGameFileIsNotOverwritten(t *testing.T) {
	o := cheapMatch(t, 1, "hand", "none")
	path := fileWith(t, "games.pgn", "1. e4 *\n")
	o.Dir = filepath.Dir(path)
	_, err := Match(t.Context(), chess.Game(), o)
	if wantRefusal(t, err, "would be overwritten"); contentOf(t, path) != "1. e4 *\n" {
		t.Error("the file was changed")
	}
}

func TestAMatchThatFailsAtOnceCanBeCorrected(t *testing.T) {
	o := cheapMatch(t, 1, "hand", fakeengine.Player("no960"))
	o.Dir = t.TempDir()
	o.Openings = []string{fileWith(t, "frc.epd", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1\n")}
	_, err := Match(t.Context(), chess.Game(), o)
	wantRefusal(t, err, "cannot play Chess960")
	if _, err := os.Stat(filepath.Join(o.Dir, journal.FileName)); err == nil {
		t.Error("an empty journal was left")
	}
	o.Players = cheapMatch(t, 1, "hand", fakeengine.Player()).Players
	result, _ := playMatch(t, chess.Game(), o)
	wantAgreement(t, chess.Game(), o.Dir, result)
}

func FuzzParseEntry(f *testing.F) {
	const game = `{"result":"1-0","ending":"time","moves":"e7e5",` +
		`"scores":[32001],"depths":[1],"nodes":[2],"micros":[3]}`
	f.Add([]byte(`{"pair":0,"opening":"startpos moves e2e4","opener":1,"games":[` + game + "," + game + "]}"))
	m, _ := soundPair(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		e, err := matchlog.ParseEntry(data)
		if err != nil || m.render(e) != nil {
			return
		}
		if err := matchlog.New(make([]matchlog.Player, 2), false, nil, 0).Add(e); err != nil || len(e.Text) == 0 {
			t.Errorf("text %q, error %v", e.Text, err)
		}
	})
}

func TestEditsToTheGameFileOutliveAResumption(t *testing.T) {
	game, o := chess.Game(), cheapMatch(t, 1, "hand", "none")
	o.Dir = t.TempDir()
	playMatch(t, game, o)
	path := gamesPath(game, o.Dir)
	pgn := contentOf(t, path)
	for i, edited := range []string{
		strings.Replace(pgn, "1. ", "{my note} 1. ", 1), pgn + "{my summary}",
		strings.Replace(pgn, "Sentei match", "My match", 1), pgn[strings.LastIndex(pgn, "[Event"):],
	} {
		// What a crash leaves is no edit.
		for _, text := range []string{pgn[:len(pgn)-40], edited} {
			overwrite(t, path, text)
			playMatch(t, game, o)
		}
		copies, _ := filepath.Glob(path + ".*.bak")
		if len(copies) != i+1 || contentOf(t, copies[i]) != edited || contentOf(t, path) != pgn {
			t.Errorf("edit %d left the copies %v, and\n%s", i+1, copies, contentOf(t, path))
		}
	}
}
