package cli

import "testing"

func TestShellsCompleteCommandsAndFlags(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		runCLI(t, "completion", shell).wantSuccess("__complete")
	}
	runCLI(t, "__complete", "exp").wantSuccess("export\t")
	runCLI(t, "__complete", "train", "pruning", "--wr").wantSuccess("--wrongly-pruned\t")
	runCLI(t, "__complete", "export", "--format", "").wantSuccess("rust\n", "libsvm\n")
}
