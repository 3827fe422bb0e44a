package work

// Progress is told how far each stage of some work has come. A total of 0 is unknown. It may be nil.
type Progress func(stage, unit string, done, total int)

// Of returns the callback of one stage.
func (p Progress) Of(stage, unit string) func(done, total int) {
	return func(done, total int) {
		if p != nil {
			p(stage, unit, done, total)
		}
	}
}
