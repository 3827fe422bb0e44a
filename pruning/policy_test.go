package pruning

import (
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"testing"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/chess"
	"github.com/sentei/sentei/games/shogi"
	"github.com/sentei/sentei/internal/file/container"
	"github.com/sentei/sentei/internal/file/container/containertest"
)

// In this position a2a3 is quiet, f1b5 checks, f3e5 wins a pawn and f1a6 gives a
// bishop away.
const opening = "startpos moves e2e4 e7e5 g1f3 d7d5"

func TestRules(t *testing.T) {
	game := chess.Game()
	for _, c := range []struct {
		name, preset, move  string
		alpha, index, score int
		want                Action
	}{
		{"a sound early move", Hand, "a2a3", 0, 2, 0, Search},
		{"late move", Hand, "a2a3", 0, 20, 0, SkipRest},
		{"late capture", Hand, "f3e5", 0, 20, 0, Search},
		{"futile move", Hand, "a2a3", 500, 2, 0, Skip},
		{"futile check", Hand, "f1b5", 500, 2, 0, Search},
		{"bad history", Hand, "a2a3", 0, 2, -9000, Skip},
		{"lost piece", Hand, "f1a6", 0, 2, 0, Skip},
		{"futility alone", Futility, "a2a3", 500, 2, 0, Skip},
		{"futility has no other rule", Futility, "f1a6", 0, 20, -9000, Search},
		{"none", None, "f1a6", 500, 20, -9000, Search},
	} {
		policy := newTestPolicy(t, game, c.preset, nil, nil)
		n, p := nodeAt(t, game, opening)
		n.Alpha = c.alpha
		policy.Enter(n, true)
		move := candidate(t, p, c.move, c.index)
		move.History = c.score
		if got := policy.Judge(n, move); got != c.want {
			t.Errorf("%s: action %d, want %d", c.name, got, c.want)
		}
	}
}

func TestGuardsHoldAgainstAModelThatWouldSkipEverything(t *testing.T) {
	game := chess.Game()
	for _, preset := range []string{Learned, Paper} {
		policy := newTestPolicy(t, game, preset, newModel(t, game, preset, func() int16 { return -1000 }), nil)
		for name, c := range map[string]struct {
			change  func(*Node)
			move    string
			guarded bool
		}{
			"no guard":            {func(*Node) {}, "a2a3", false},
			"principal variation": {func(n *Node) { n.PV = true }, "a2a3", true},
			"in check":            {func(n *Node) { n.InCheck = true }, "a2a3", true},
			"first move":          {func(n *Node) { n.Best = -games.Infinity }, "a2a3", true},
			"all mated so far":    {func(n *Node) { n.Best = 9 - games.Mate }, "a2a3", true},
			"depth 4":             {func(n *Node) { n.Depth = 4 }, "a2a3", false},
			"depth 5":             {func(n *Node) { n.Depth = 5 }, "a2a3", preset == Paper},
			"depth 9":             {func(n *Node) { n.Depth = 9 }, "a2a3", true},
			"check":               {func(*Node) {}, "f1b5", preset == Paper},
		} {
			n, p := nodeAt(t, game, opening)
			c.change(n)
			policy.Enter(n, true)
			if searched := policy.Judge(n, candidate(t, p, c.move, 5)) == Search; searched != c.guarded {
				t.Errorf("%s, %s: searched is %v", preset, name, searched)
			}
		}
	}
}

// TestInferenceAgreesWithTheRecordedSample holds the packed tables of the search
// to the plain sum that the trainer sees.
func TestInferenceAgreesWithTheRecordedSample(t *testing.T) {
	for _, game := range []*games.Game{chess.Game(), shogi.Game()} {
		for _, preset := range []string{Learned, Paper} {
			model := randomModel(t, game, preset)
			for d := range model.Thresholds {
				model.Thresholds[d] = Threshold{Base: 100 * (d - 2), Slope: 150}
			}
			layouts, _ := model.Layouts()
			acts := func(s Sample, depth int) bool {
				sum := 0
				for i, layout := range layouts {
					sum += int(model.Weights[i][layout.Index(s.Bins)][s.Decision])
				}
				return sum < model.Thresholds[s.Decision].At(depth)
			}
			playing, recording := newTestPolicy(t, game, preset, model, nil), newTestPolicy(t, game, None, nil, nil)
			recorder := recordAll(t, recording, game, preset)
			random, seen := rand.New(rand.NewPCG(3, 4)), map[Action]int{}
			n, p := nodeAt(t, game, "startpos")
			for range 150 {
				moves := p.Moves(games.All, nil)
				for i, m := range moves {
					n.Side, n.InCheck, n.Depth, n.Cut = p.Side(), p.Status().InCheck, 1+random.IntN(4), i%2 == 0
					n.Alpha, n.Best, n.TableBound = random.IntN(900)-300, -random.IntN(900), Bound(i%4)
					c := &Candidate{Move: m, Index: i + 2, History: random.IntN(60_000) - 30_000}

					recording.Enter(n, true)
					if !n.Audited() {
						continue
					}
					recording.SkipQuiets(n, c.Index, 0)
					recording.Judge(n, c)
					recording.Leave(n)
					want, wantSkipQuiets, samples := Search, false, recorder.Take()
					for j := range samples.Len() {
						switch s := samples.At(j); {
						case !acts(s, n.Depth):
						case s.Decision == Generate:
							wantSkipQuiets = true
						case s.Decision == Rest:
							want = SkipRest
						default:
							want = max(want, Skip)
						}
					}

					playing.Enter(n, true)
					skipQuiets := playing.SkipQuiets(n, c.Index, 0)
					playing.Enter(n, true)
					if got := playing.Judge(n, c); got != want || skipQuiets != wantSkipQuiets {
						t.Fatalf("%s, %s, %s: got %d and %v, want %d and %v", preset, p, p.FormatMove(m), got,
							skipQuiets, want, wantSkipQuiets)
					}
					seen[want]++
				}
				if len(moves) > 0 {
					n.Previous = moves[random.IntN(len(moves))]
					p.Make(n.Previous)
				}
			}
			if seen[Search] == 0 || seen[Skip] == 0 || preset == Learned && seen[SkipRest] == 0 {
				t.Errorf("%s, %s: only these actions were compared: %v", game.Name, preset, seen)
			}
		}
	}
}

func TestAuditLabelsWhatThePolicySkips(t *testing.T) {
	game := chess.Game()
	policy := newTestPolicy(t, game, Hand, nil, nil)
	recorder := recordAll(t, policy, game, Learned)
	recorder.Begin(7, 1)
	n, p := nodeAt(t, game, opening)
	policy.Enter(n, true)
	if policy.SkipQuiets(n, 20, 1) {
		t.Fatal("an audited node did not generate its quiet moves")
	}
	for _, move := range []string{"a2a3", "h2h3", "b2b3", "e4d5"} {
		c := candidate(t, p, move, 20)
		if got := policy.Judge(n, c); (got == Audit) == c.Move.IsNoisy() {
			t.Errorf("%s: action %d", move, got)
		}
		policy.Label(n, c.Move, Search, move == "h2h3" || move == "e4d5", 0)
	}
	policy.Leave(n)

	var got []string
	for samples, i := recorder.Take(), 0; i < samples.Len(); i++ {
		s := samples.At(i)
		if got = append(got, s.Decision.String()+map[bool]string{true: "+"}[s.Positive]); s.Game != 7 {
			t.Errorf("sample of game %d", s.Game)
		}
	}
	if want := "generate+ prune rest+ prune+ rest+ prune rest noisy+"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestRestLooksFourQuietMovesAhead(t *testing.T) {
	game := chess.Game()
	policy := newTestPolicy(t, game, None, nil, nil)
	recorder := recordAll(t, policy, game, Learned)
	n, p := nodeAt(t, game, opening)
	policy.Enter(n, true)
	for i, move := range []string{"a2a3", "a2a4", "b2b3", "b2b4", "e4d5", "g2g3", "h2h3", "h2h4"} {
		c := candidate(t, p, move, i+2)
		policy.Label(n, c.Move, policy.Judge(n, c), move == "h2h3", 0)
	}
	policy.Leave(n)

	var got []bool
	for samples, i := recorder.Take(), 0; i < samples.Len(); i++ {
		if s := samples.At(i); s.Decision == Rest {
			got = append(got, s.Positive)
		}
	}
	if want := []bool{false, false, true, true, true, true, false}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestThinningKeepsTheTotalWeight(t *testing.T) {
	game := chess.Game()
	policy := newTestPolicy(t, game, None, nil, nil)
	recorder, err := policy.Record(game, Schema{Kind: PaperKind}, RecorderOptions{Audit: 1})
	if err != nil {
		t.Fatal(err)
	}
	const moves = 100_000
	n, p := nodeAt(t, game, opening)
	c := candidate(t, p, "a2a3", 0)
	for i := range moves {
		c.Index = i % 100
		policy.Enter(n, true)
		policy.Judge(n, c)
		policy.Leave(n)
	}
	samples, weight := recorder.Take(), 0
	for i := range samples.Len() {
		weight += int(samples.At(i).Weight)
	}
	if samples.Len() > moves/4 || weight < moves*95/100 || weight > moves*105/100 {
		t.Errorf("%d samples of weight %d stand for %d moves", samples.Len(), weight, moves)
	}
}

func TestPatternIsSeenFromTheMover(t *testing.T) {
	game := shogi.Game()
	pattern := func(line, move string) []uint8 {
		policy := newTestPolicy(t, game, None, nil, nil)
		recordAll(t, policy, game, Paper)
		n, p := nodeAt(t, game, line)
		policy.Enter(n, true)
		policy.Judge(n, candidate(t, p, move, 2))
		return n.audit.bins[inPattern:][:patternCells]
	}
	const board = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"
	sente, gote := pattern(board+" b - 1", "1g1f"), pattern(board+" w - 1", "9c9d")
	var names []string
	for _, cell := range sente {
		switch kinds := uint8(len(game.Kinds)); {
		case cell == 0:
			names = append(names, ".")
		case cell == kinds:
			names = append(names, "edge")
		case cell < kinds:
			names = append(names, game.Kinds[cell].Name)
		}
	}
	slices.Sort(names)
	if want := ". . . . . . . edge edge edge edge edge pawn pawn rook"; !slices.Equal(sente, gote) ||
		strings.Join(names, " ") != want {
		t.Errorf("Sente sees %v (%v), Gote %v", sente, names, gote)
	}
}

func TestBinnerCountsTheEdgesReached(t *testing.T) {
	for _, input := range declaredInputs(shogi.Game(), LearnedKind, nil) {
		b := newBinner(input.Edges)
		for value := -70_000; value <= 70_000; value++ {
			if got, want := int(b.bin(value)), sort.SearchInts(input.Edges, value+1); got != want {
				t.Fatalf("%s: %d is in bin %d, want %d", input.Name, value, got, want)
			}
		}
	}
}

func TestModelsThatDoNotFitAreRefused(t *testing.T) {
	game := chess.Game()
	for want, spoil := range map[string]func(*Model){
		"is for go":            func(m *Model) { m.Game = "go" },
		"for the preset paper": func(m *Model) { m.Kind = PaperKind },
		`input "luck"`:         func(m *Model) { m.Inputs = append(m.Inputs, Input{Name: "luck", Categories: 2}) },
		"does not fit it":      func(m *Model) { m.Weights[0] = m.Weights[0][1:] },
		"add up to more": func(m *Model) {
			m.Weights[0][0][Prune], m.Weights[1][0][Prune] = 30_000, -30_000
		},
		"does not fit chess": func(m *Model) { *m = *randomModel(t, shogi.Game(), Learned); m.Game = "chess" },
	} {
		model := randomModel(t, game, Learned)
		spoil(model)
		if _, _, err := NewPolicy(game, Learned, model, nil, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want one with %q", err, want)
		}
	}
}

func TestEveryBinHasALabelOfItsOwn(t *testing.T) {
	game := shogi.Game()
	for _, input := range slices.Concat(declaredInputs(game, LearnedKind, nil), declaredInputs(game, PaperKind, nil)) {
		seen := map[string]bool{"": true}
		for bin := range input.Bins() {
			if label := Label(game, input.Input, bin); seen[label] {
				t.Errorf("%s: bin %d has the label %q", input.Name, bin, label)
			} else {
				seen[label] = true
			}
		}
	}
	gap := Input{Edges: []int{-8, 40, 41}}
	if got := Label(game, gap, 0) + "; " + Label(game, gap, 1) + "; " + Label(game, gap, 2) + "; " +
		Label(game, gap, 3); got != "under -8; -8 to 39; 40; 41+" {
		t.Errorf("labels: %s", got)
	}
}

func TestBinAgreesWithTheSearch(t *testing.T) {
	input, binner := Input{Edges: gapEdges}, newBinner(gapEdges)
	for value := -2000; value <= 2000; value++ {
		if got, want := input.Bin(float64(value)), binner.bin(value); got != want {
			t.Fatalf("%d is in bin %d, and for the search in %d", value, got, want)
		}
	}
}

// Whatever model a search accepts must be safe to run.
func FuzzModelInUse(f *testing.F) {
	game := chess.Game()
	model := &Model{Schema: Schema{
		Game: game.Name, Kind: LearnedKind, Features: []Feature{Cross("gap", "gap")},
		Inputs: []Input{{Name: "gap", Edges: []int{-8, 40}}},
	}, Weights: [][][Decisions]int16{{{1}, {2}, {3}}}}
	file, err := model.MarshalBinary()
	if err != nil {
		f.Fatal(err)
	}
	containertest.Seed(f, file)
	f.Fuzz(func(t *testing.T, header, weights []byte) {
		model, err := ReadModel(containertest.Framed(container.Model, header, weights))
		if err != nil {
			return
		}
		// Whatever a search accepts must be safe to run.
		if policy, _, err := NewPolicy(game, model.Kind.Preset(), model, nil, nil); err == nil {
			n, p := nodeAt(t, game, opening)
			policy.Prepare()
			policy.Enter(n, true)
			policy.Judge(n, candidate(t, p, "a2a3", 9))
		}
	})
}

func TestAShiftMovesOneDecisionAtOneDepth(t *testing.T) {
	game := chess.Game()
	model := newModel(t, game, Learned, func() int16 { return 0 })
	model.Thresholds = [Decisions]Threshold{{Base: -100}, {Base: -100}, {Base: -100}, {Base: -100}}
	model.Thresholds[Prune].Shifts[1] = 200
	policy := newTestPolicy(t, game, Learned, model, map[string]int{"shift.rest.3": 200})
	for depth, want := range map[int]Action{1: Search, 2: Skip, 3: SkipRest, 4: Search} {
		n, p := nodeAt(t, game, opening)
		n.Depth = depth
		policy.Enter(n, false)
		if got := policy.Judge(n, candidate(t, p, "a2a3", 5)); got != want {
			t.Errorf("depth %d: action %d, want %d", depth, got, want)
		}
	}
}

// A model asks the game only what its inputs need, so each input must say what that is.
func TestEachInputReadsTheSameAloneAsAmongAll(t *testing.T) {
	game := chess.Game()
	read := func(inputs []Input, move string) [slots]uint8 {
		r, err := newReader(game, &Schema{Kind: LearnedKind, Inputs: inputs}, nil)
		if err != nil {
			t.Fatal(err)
		}
		n, p := nodeAt(t, game, "4k3/8/p7/1N6/8/8/8/R3K3 w")
		c := candidate(t, p, move, 4)
		r.readNode(&n.model, n)
		r.readStep(&n.model, n, c.Index)
		r.readMove(&n.model, n, c)
		r.readCandidate(&n.model, n, c)
		return n.model.bins
	}
	all := randomModel(t, game, Learned).Inputs
	for _, move := range []string{"b5c7", "a1a6", "a1a5"} {
		for _, input := range declaredInputs(game, LearnedKind, nil) {
			if got, want := read([]Input{input.Input}, move)[input.slot], read(all, move)[input.slot]; got != want {
				t.Errorf("%s, %s: bin %d alone, and %d among all", move, input.Name, got, want)
			}
		}
	}
}
