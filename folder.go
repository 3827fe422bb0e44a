package sentei

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/sentei/sentei/games"
	"github.com/sentei/sentei/games/records"
	"github.com/sentei/sentei/internal/config/invalid"
	"github.com/sentei/sentei/internal/evalnet"
	"github.com/sentei/sentei/internal/journal"
	"github.com/sentei/sentei/pruning"
	"github.com/sentei/sentei/selfplay"
)

const leastBudget = time.Second

// open checks the options, and takes the run's folder.
func (r *run) open(ctx context.Context, replay func(record []byte) error) error {
	header, err := r.header(ctx)
	if err != nil {
		return err
	}
	if r.Dir == "" {
		digest := sha256.Sum256(fmt.Append(nil, header))
		r.Dir = filepath.Join("runs", fmt.Sprintf("%s-%x", r.game.Name, digest[:4]))
	}
	// Without a journal nothing says where such a file came from.
	for _, name := range []string{
		orderSamplesFile, orderFile, samplesFile, modelFile, resultFile,
		purposes()[0].file(), purposes()[1].file(), orderKitFile, untunedFile, untunedKitFile, kitFile, tuningFile,
	} {
		if exists(r.path(name)) && !exists(r.path(journal.FileName)) {
			return invalid.Options(fmt.Errorf("%s belongs to no run; move it, or choose another folder", r.path(name)))
		}
	}
	r.journal, err = journal.Open(r.Dir, header, func(record []byte) error {
		return cmp.Or(json.Unmarshal(record, &r.stopwatch), replay(record))
	})
	r.earlier = r.Spent
	if changed := new(journal.MismatchError); errors.As(err, &changed) {
		return invalid.Options(err)
	}
	return err
}

// close leaves no trace of a run that did nothing, so that its options can be
// corrected.
func (r *run) close(recorded bool) error {
	begun := func(name string) bool { return exists(r.path(name)) || exists(r.path(name+".partial")) }
	if recorded || begun(orderSamplesFile) || begun(samplesFile) {
		return errors.Join(r.recordTime(), r.journal.Close())
	}
	err := r.journal.Discard()
	_ = os.Remove(r.Dir) // It stays if it holds the user's files.
	return err
}

// header names all that must stay the same for the run to go on.
func (r *run) header(ctx context.Context) (journal.Header, error) {
	h := journal.Header{Kind: "run"}
	if r.Budget < leastBudget || r.Jobs < 0 {
		return h, invalid.Options(fmt.Errorf("a run needs a budget of %s or more, and no negative jobs", leastBudget))
	}
	if r.Preset != pruning.Learned && r.Preset != pruning.Paper {
		return h, invalid.Options(fmt.Errorf("a run learns the preset learned or paper, not %q", r.Preset))
	}
	h.Add("game", r.game.Name)
	h.AddAll(r.game.ChosenRules())
	h.Add("preset", r.Preset)
	h.Add("seed", r.Seed)
	h.Add("budget", r.Budget)
	if r.outside() {
		err := r.describeEngine(&h)
		return h, err
	}
	evaluation, err := r.evaluation()
	if err != nil {
		return h, invalid.Options(err)
	}
	build, err := journal.HashProgram()
	if err != nil {
		return h, err
	}
	h.Add("eval", evaluation.Name)
	h.Add("evaluator", evaluation.Fingerprint)
	h.Add("engine build", build)
	if len(r.Records) == 0 {
		return h, nil
	}
	hash, err := records.Hash(ctx, r.game, r.Records)
	h.Add("records", hash)
	return h, err
}

// evaluation reads the file of that, if it has one, for all the stages.
func (r *run) evaluation() (games.Evaluation, error) {
	var err error
	if r.held, _, err = (selfplay.PlayerSpec{Evaluator: r.Evaluator, HashMB: hashMB}).Snapshot(); err != nil {
		return games.Evaluation{}, errors.Unwrap(err)
	}
	player, err := r.player(pruning.Hand).SearchOptions()
	switch {
	case err != nil:
		return games.Evaluation{}, err
	case player.EvaluatorData != nil:
		return evalnet.Load(r.game, player.EvaluatorData)
	}
	return r.game.Evaluation(r.Evaluator)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
