package matchlog

import (
	"encoding/json"
	"io/fs"
	"path/filepath"

	"github.com/sentei/sentei/internal/file/atomicfile"
)

// PlanName is the name of a Plan's file, beside the journal.
const PlanName = "journal.plan"

const planVersion = 1

// Plan is what the last command in a folder set out to do, which its journal does not
// tell. It is only for showing the run: no result depends on it.
type Plan struct {
	// Version is zero if the folder has no plan that can be read.
	Version int `json:"version"`
	// Pairs is zero if their number was left open.
	Pairs int `json:"pairs"`
	// Finished stays unset while the command works, and if it is stopped or killed.
	Finished bool `json:"finished"`
	// Untuned holds a tuning run's first values, even those outside their ranges.
	Untuned []float64 `json:"untuned,omitempty"`
}

// Write stores the plan in a folder.
func (p Plan) Write(dir string) error {
	p.Version = planVersion
	data, err := json.Marshal(p)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(filepath.Join(dir, PlanName), append(data, '\n'))
}

// ReadPlan returns the plan of a folder, or the zero value.
func ReadPlan(folder fs.FS) (p Plan) {
	const mostBytes = 1 << 20
	// Reading a pipe would block.
	if info, err := fs.Stat(folder, PlanName); err != nil || !info.Mode().IsRegular() || info.Size() > mostBytes {
		return Plan{}
	}
	data, err := fs.ReadFile(folder, PlanName)
	if err != nil || json.Unmarshal(data, &p) != nil || p.Version != planVersion || p.Pairs < 0 {
		return Plan{}
	}
	return p
}
