package selfplay

// The tests that kill a match need Unix.
func runVictimIfAsked() {}
