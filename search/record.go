package search

import (
	"cmp"
	"errors"

	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/pruning/ordering"
)

// Recorder gathers samples while a search runs. It audits a share of the nodes, by
// searching even the moves that would have been skipped.
type Recorder interface {
	// Begin numbers the game of the searches that follow, and seeds their audits.
	Begin(game uint32, seed uint64)
	// Take returns the samples gathered since the last call.
	Take() *pruning.Samples
}

// Record makes later searches gather training samples. It needs one thread.
func (s *Searcher) Record(o pruning.RecorderOptions) (_ Recorder, err error) {
	if len(s.threads) > 1 {
		return nil, errors.New("samples are recorded by a player with one thread")
	}
	if t := s.threads[0]; o.Kind == pruning.OrderingKind {
		t.orderRecorder, err = ordering.NewRecorder(s.game, s.evaluation, o.Audit)
		return t.orderRecorder, err
	}
	schema := pruning.Schema{
		Game: s.game.Name, Kind: cmp.Or(o.Kind, pruning.LearnedKind),
		Evaluator: s.evaluation.Name, Fingerprint: pruning.Fingerprint(s.evaluation),
	}
	// The ordering's logit is an input of the learned model, which must therefore bring it along.
	if inUse := s.orderingInUse(); inUse != nil && schema.Kind == pruning.LearnedKind {
		if schema.Ordering, err = inUse.MarshalBinary(); err != nil {
			return nil, err
		}
	}
	return s.policy.Record(s.game, schema, o)
}
