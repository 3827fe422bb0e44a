package protocol

// Build is an engine's program and files as they were when a run began.
type Build interface {
	// Path is where the program was found. The engine gets it as argv[0].
	Path() string
	// Executable returns the file to start, which may be a copy.
	Executable() (string, error)
	// Check returns an error that names a file, if the engine's are not what they were.
	Check() error
}

func (c Config) program() (string, error) {
	if c.Build != nil {
		return c.Build.Path(), nil
	}
	return LookPath(c.Command, c.Dir)
}

func (c Config) executable(path string) (string, error) {
	if c.Build != nil {
		return c.Build.Executable()
	}
	return path, nil
}

// CheckBuild returns an error if the engine's answers may have come from other
// files than those that the run began with.
func (e *Engine) CheckBuild() error {
	if e.config.Build == nil {
		return nil
	}
	return e.config.Build.Check()
}

// ProcessID returns the id of the engine's process, or 0 if none runs.
func (e *Engine) ProcessID() int {
	if e.process == nil {
		return 0
	}
	return e.process.command.Process.Pid
}
