package sentei

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/file/atomicfile"
	"github.com/sentei/sentei/learn"
	"github.com/sentei/sentei/learn/export/kit"
	"github.com/sentei/sentei/player/protocol"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/search"
	"github.com/sentei/sentei/selfplay"
)

// KitCheck is what CheckKit found.
type KitCheck struct {
	OK bool `json:"ok"`
	kit.Findings
	// Compared is the number of samples whose logits were compared with the trainer's.
	Compared int `json:"compared"`
}

var errNoKit = errors.New("the engine has no option " + kit.ModelOption +
	": give it the kit, and call sentei_print_options where it lists its options")

func hasKit(ctx context.Context, game *games.Game, engine selfplay.PlayerSpec) error {
	player, err := engine.Open(ctx, game)
	if err != nil {
		return err
	}
	defer func() { _ = player.Close() }()
	if outside, ok := player.(*protocol.Engine); ok {
		if _, err := outside.Option(kit.ModelOption); err == nil {
			return nil
		}
	}
	return invalid.Options(errNoKit)
}

// The searches of a check.
const (
	checkPositions = 40
	checkNodes     = 12_000
	checkDepth     = 4
	// From checkBlunders on one side moves at random, so that scores have a clear sign.
	checkBlunders = 26
	// checkStretch is the number of positions that count as one game.
	checkStretch = 8
	// checkPatience is how long one search may take.
	checkPatience = 30 * time.Second
)

// checker is a CheckKit in progress.
type checker struct {
	KitCheck
	game     *games.Game
	engine   selfplay.PlayerSpec
	dir      string
	patience time.Duration
	// line leads through the positions that are searched.
	line games.Record
}

// CheckKit goes once round the loop of learning with an outside engine, on
// a few positions, and looks for the usual mistakes in its use of the kit.
func CheckKit(ctx context.Context, game *games.Game, engine selfplay.PlayerSpec) (KitCheck, error) {
	return (&checker{game: game, engine: engine, patience: checkPatience}).check(ctx)
}

func (c *checker) check(ctx context.Context) (KitCheck, error) {
	c.Problems, c.Notes = []string{}, []string{}
	err := hasKit(ctx, c.game, c.engine)
	if errors.Is(err, errNoKit) {
		c.Problemf("%v", errNoKit)
		return c.KitCheck, nil
	}
	if err == nil {
		c.dir, err = os.MkdirTemp("", "sentei-")
	}
	if err != nil {
		return c.KitCheck, err
	}
	defer func() { _ = os.RemoveAll(c.dir) }()
	if err = c.playLine(ctx); err == nil {
		err = c.checkLearning(ctx)
	}
	if fault, ok := errors.AsType[*protocol.Fault](err); ok && ctx.Err() == nil {
		advice := ""
		if errors.Is(fault, protocol.ErrStall) {
			advice = `: obey "go nodes", and run the move loop again only if sentei_again returns true`
		}
		c.Problemf("%v%s", fault, advice)
		err = nil
	}
	c.OK = err == nil && len(c.Problems) == 0
	return c.KitCheck, err
}

// playLine lets the engine play itself. Some moves are random, so that there is something to attack.
func (c *checker) playLine(ctx context.Context) (err error) {
	if c.line, err = c.game.ParseLine("startpos"); err != nil {
		return err
	}
	player, err := withKit(c.engine, "").Open(ctx, c.game)
	if err != nil {
		return err
	}
	defer func() { _ = player.Close() }()
	random := rand.New(rand.NewPCG(1, 1))
	for err = player.NewGame(ctx); err == nil && len(c.line.Moves) < checkPositions; {
		legal := c.line.Final().Moves(games.All, nil)
		if len(legal) == 0 {
			break
		}
		var result search.Result
		result, err = c.ask(ctx, player, len(c.line.Moves), search.Limits{Nodes: 2000})
		if plies := len(c.line.Moves); plies < 4 || plies >= checkBlunders && plies%2 == 0 {
			result.Move = legal[random.IntN(len(legal))]
		}
		if !slices.Contains(legal, result.Move) {
			break
		}
		c.line.Moves = append(c.line.Moves, result.Move)
	}
	return err
}

// ask searches the position after so many plies of the line.
func (c *checker) ask(ctx context.Context, p search.Player, plies int, limits search.Limits) (search.Result, error) {
	ctx, cancel := context.WithTimeout(ctx, c.patience)
	defer cancel()
	line := games.Record{Start: c.line.Start, Moves: c.line.Moves[:plies]}
	return p.Play(ctx, search.Turn{Position: line.Final(), Start: line.Start, Moves: line.Moves, Limits: limits})
}

// search starts the engine with a model of the check's, or none, and searches every position.
func (c *checker) search(
	ctx context.Context, limits search.Limits, model string, options ...selfplay.Setting,
) (results []search.Result, err error) {
	player, err := withKit(c.engine, model, options...).Open(ctx, c.game)
	if err != nil {
		return nil, err
	}
	defer func() { _ = player.Close() }()
	for plies := range c.line.Moves {
		if plies%checkStretch == 0 {
			if err := player.NewGame(ctx); err != nil {
				return nil, err
			}
		}
		result, err := c.ask(ctx, player, plies, limits)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

// sample returns nil after a problem.
func (c *checker) sample(ctx context.Context, option, model string) (path string, sheet *kit.Sheet, err error) {
	path = filepath.Join(c.dir, option+filepath.Base(model)+".csv")
	_, err = c.search(ctx, search.Limits{Nodes: checkNodes}, model,
		setting(option, path), setting(kit.AuditOption, 400), setting(kit.ThinningOption, 1))
	if err != nil {
		return "", nil, err
	}
	if !exists(path) {
		c.Problemf("the option %s has no effect: give every line from the GUI to sentei_command", option)
		return "", nil, nil
	}
	switch sheet, err = kit.ReadSheet(path); {
	case err != nil:
		c.Problemf("%v", err)
	case sheet.Game() != c.game.Name:
		c.Problemf("the kit is for %s: write it again with --game %s", sheet.Game(), c.game.Name)
	case sheet.Rows() == 0:
		c.Problemf("no audit gives samples: call sentei_enter with a key and the nodes, sentei_score, " +
			"sentei_judge, sentei_searched with the mover's score, and sentei_again even after a cut-off")
	default:
		return path, sheet, nil
	}
	return "", nil, nil
}

// checkLearning trains the ordering and then the pruning, and has the engine load each.
func (c *checker) checkLearning(ctx context.Context) error {
	var model *pruning.Model
	var loaded string
	for _, p := range purposes() {
		path, sheet, err := c.sample(ctx, p.option, loaded)
		if sheet == nil {
			return err
		}
		if sheet.Inspect(&c.Findings); len(c.Problems) > 0 {
			return nil
		}
		loaded = filepath.Join(c.dir, p.name+".kit")
		if model, err = trainForKit(ctx, path, model, loaded); err != nil {
			return fmt.Errorf("train the %s: %w", p.name, err)
		}
		if _, sheet, err = c.sample(ctx, p.option, loaded); sheet == nil {
			return err
		}
		differing, err := sheet.Disagreements(model)
		if c.Compared += sheet.Rows(); differing > 0 {
			c.Problemf("the %s's logits differ from the trainer's in %d of %d samples: give sentei_judge the "+
				"score that sentei_score returned, with nothing added and in 32 bits, and leave the kit unedited",
				p.name, differing, sheet.Rows())
		}
		if sheet.InspectOrder(&c.Findings); err != nil || len(c.Problems) > 0 {
			return err
		}
	}
	return c.checkEffects(ctx, model, loaded)
}

func trainForKit(ctx context.Context, samplesPath string, order *pruning.Model, out string) (*pruning.Model, error) {
	samples, err := kit.Read(ctx, []string{samplesPath})
	if err != nil {
		return nil, err
	}
	model, _, err := kit.Train(ctx, samples, order, learn.Options{Validation: 0.3})
	if err != nil {
		return nil, err
	}
	return model, writeForKit(model, out)
}

func writeForKit(model *pruning.Model, path string) error {
	data, err := kit.Pack(model)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}
