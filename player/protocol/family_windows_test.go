package protocol

// actAsRunnerIfAsked serves tests that send Unix signals.
func actAsRunnerIfAsked() {}
