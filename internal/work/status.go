package work

// Status is what a coordinator's workers are doing.
type Status struct {
	Workers []WorkerStatus
	// Unserved, unless empty, is a reason why none of them can take part in the stage.
	Unserved string
}

// The states of a worker.
const (
	Idle      = "idle"
	Preparing = "preparing"
	Playing   = "playing"
	Unable    = "unable"
	Silent    = "silent"
)

// WorkerStatus is one worker's part in the stage.
type WorkerStatus struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	State string `json:"state"`
	Jobs  int    `json:"jobs"`
	// Done counts its units, and Scale multiplies its time limits. Both are zero until it is admitted.
	Done    int     `json:"done"`
	Scale   float64 `json:"scale"`
	Problem string  `json:"problem,omitempty"`
}
