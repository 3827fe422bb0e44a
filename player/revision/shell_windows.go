package revision

import "os/exec"

// shellCommand runs the user's own command line. It goes through a variable, since
// cmd does not undo the quoting of arguments.
func shellCommand(line string) *exec.Cmd {
	command := exec.Command("cmd", "/d", "/c", "%BUILD_COMMAND%")
	command.Env = []string{"BUILD_COMMAND=" + line}
	return command
}
