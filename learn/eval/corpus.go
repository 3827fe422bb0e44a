package eval

import (
	"bufio"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"os"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/internal/evalnet/labelled"
	"github.com/sentei/sentei/internal/work"
)

const (
	// One game in heldOutOneIn is never trained on, up to mostHeldOut in a folder.
	heldOutOneIn, mostHeldOut = 20, 10_000
	// A packed game is the length of its start's text, that text unless it is the usual start, and
	// then a move and a target for each ply. The target is that of the position before the move.
	packedPly = 6
	// wholeTarget is a target of 1, and noTarget marks a position that is not trained on.
	wholeTarget, noTarget = math.MaxUint16 - 1, math.MaxUint16
)

// corpus keeps the games in a scratch file, so that memory holds only where each lies.
type corpus struct {
	game              *games.Game
	file              *os.File
	training, heldOut []extent
	// games counts them all, and positions the quiet ones in training.
	games, positions int
	scale            float64
	// hash identifies the games and their targets.
	hash string
}

type extent struct {
	offset int64
	size   int32
}

// packedGame is a game on its way to the file.
type packedGame struct {
	data      []byte
	positions int
}

// isHeldOut goes by a game's index in its own folder, so that a network which
// learned from that folder beside other ones has not seen the game either.
func isHeldOut(index int) bool { return index%heldOutOneIn == 1 && index/heldOutOneIn < mostHeldOut }

// fill reads the folders: once for the scale, and once to pack their games.
func (c *corpus) fill(ctx context.Context, folders []string, o Options) error {
	sample, total, err := sampleGames(ctx, c.game, folders)
	if err != nil {
		return err
	}
	c.scale = fitScale(sample)
	sum := sha256.New()
	file, usualStart := bufio.NewWriterSize(io.MultiWriter(c.file, sum), 1<<20), c.game.Start().String()
	pack := func(_ context.Context, _ struct{}, lines []labelled.Line) (list []packedGame, err error) {
		for _, line := range lines {
			l, err := line.Parse(c.game)
			if err != nil {
				return nil, err
			}
			list = append(list, packGame(l, targetsOf(l, c.scale, o.Horizon, o.ResultShare), usualStart))
		}
		return list, nil
	}
	var offset int64
	err = work.InOrder(ctx, make([]struct{}, o.Jobs), labelled.Read(c.game, folders), pack,
		func(lines []labelled.Line, list []packedGame) error {
			for i, g := range list {
				switch where := (extent{offset, int32(len(g.data))}); {
				case isHeldOut(lines[i].Index()):
					c.heldOut = append(c.heldOut, where)
				case g.positions > 0:
					c.training, c.positions = append(c.training, where), c.positions+g.positions
				}
				c.games, offset = c.games+1, offset+int64(len(g.data))
				if _, err := file.Write(g.data); err != nil {
					return err
				}
			}
			o.Progress.Of("reading", "games")(c.games, max(total, c.games))
			return nil
		})
	if err != nil {
		return err
	}
	if c.positions == 0 || len(c.heldOut) == 0 {
		return errors.New("training needs at least two games with quiet positions in one folder")
	}
	err = file.Flush()
	c.hash = fmt.Sprintf("sha256:%x", sum.Sum(nil))
	return err
}

// sampleGames returns a few thousand games from all through the folders, and how many those hold.
func sampleGames(ctx context.Context, game *games.Game, folders []string) (_ []labelled.Game, total int, err error) {
	const most = 4000
	var kept []labelled.Line
	stride := 1
	for lines, err := range labelled.Read(game, folders) {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, 0, err
		}
		for _, line := range lines {
			if total%stride == 0 {
				kept = append(kept, line)
			}
			if total++; len(kept) == most {
				for i := range most / 2 {
					kept[i] = kept[2*i]
				}
				kept, stride = kept[:most/2], 2*stride
			}
		}
	}
	sample := make([]labelled.Game, len(kept))
	for i, line := range kept {
		if sample[i], err = line.Parse(game); err != nil {
			return nil, 0, err
		}
	}
	return sample, total, nil
}

func packGame(l labelled.Game, targets []float32, usualStart string) (g packedGame) {
	start := l.Start.String()
	if start == usualStart {
		start = ""
	}
	g.data = append(binary.LittleEndian.AppendUint32(nil, uint32(len(start))), start...)
	moves := l.Moves
	if len(moves) == 0 {
		moves = []games.Move{games.NoMove}
	}
	scored := len(g.data) + (len(moves)-len(l.Scores))*packedPly
	for _, m := range moves {
		g.data = binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint32(g.data, uint32(m)), noTarget)
	}
	l.Walk(func(_ games.Position, index int) {
		binary.LittleEndian.PutUint16(g.data[scored+index*packedPly+4:], uint16(targets[index]*wholeTarget+0.5))
		g.positions++
	})
	return g
}

// reader replays a corpus's games, for one job.
type reader struct {
	*corpus
	start games.Position
	data  []byte
	// err is the first failure, after which no position is visited.
	err error
}

func (c *corpus) reader() *reader { return &reader{corpus: c, start: c.game.Start()} }

// walk visits a game's quiet positions.
func (r *reader) walk(game extent, visit func(p games.Position, target float32)) {
	r.walkSome(game, 0, 1, visit)
}

// walkSome visits one in stride of them, from the one with that number.
func (r *reader) walkSome(game extent, first, stride int, visit func(p games.Position, target float32)) {
	if r.err != nil {
		return
	}
	r.data = append(r.data[:0], make([]byte, game.size)...)
	if _, r.err = r.file.ReadAt(r.data, game.offset); r.err != nil {
		return
	}
	p, plies := r.start, r.data[4+binary.LittleEndian.Uint32(r.data):]
	if text := r.data[4 : len(r.data)-len(plies)]; len(text) > 0 {
		if p, r.err = r.game.Parse(string(text)); r.err != nil {
			return
		}
	}
	made := 0
	for ; ; plies, made = plies[packedPly:], made+1 {
		if target := binary.LittleEndian.Uint16(plies[4:]); target != noTarget {
			if first == 0 {
				visit(p, float32(target)/wholeTarget)
				first = stride
			}
			first--
		}
		if len(plies) == packedPly {
			break
		}
		p.Make(games.Move(binary.LittleEndian.Uint32(plies)))
	}
	for range made {
		p.Unmake()
	}
}
