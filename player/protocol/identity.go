package protocol

import (
	"crypto/sha256"
	"fmt"
)

// Identity returns the name that the engine gives, and a digest of the options
// that it declares. Bounds and the defaults of text are left out, since they
// vary with the machine.
func (e *Engine) Identity() string {
	digest := sha256.New()
	for _, option := range e.declared {
		fmt.Fprintln(digest, option.Name, option.Type)
		if !option.IsText() {
			fmt.Fprintln(digest, option.Default)
		}
	}
	return fmt.Sprintf("%s (options %x)", printable(e.idName), digest.Sum(nil)[:4])
}
