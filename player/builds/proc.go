package builds

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// The functions here read Linux's /proc, and find nothing on other systems.

// descendants returns the folders in /proc of a process and of all that it has started.
func descendants(pid int) []string {
	// Under Wine there is a /proc, but its numbers are those of other processes.
	if runtime.GOOS != "linux" {
		return nil
	}
	dir := fmt.Sprint("/proc/", pid)
	dirs := []string{dir}
	lists, _ := filepath.Glob(dir + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(word)
			dirs = append(dirs, descendants(child)...)
		}
	}
	return dirs
}

// loadedCode returns the programs and libraries of a process and its descendants.
func loadedCode(pid int) []string { return mapped(pid, "x") }

// heldForReading returns the files that a process or its descendants have mapped, or open for reading alone.
func heldForReading(pid int) map[string]bool {
	paths := openWith(pid, 0o400)
	for _, path := range mapped(pid, "r") {
		paths[path] = true
	}
	return paths
}

func mapped(pid int, permission string) (paths []string) {
	for _, dir := range descendants(pid) {
		mappings, _ := os.ReadFile(dir + "/maps")
		// A line holds addresses, permissions such as r-xp, three numbers and a path.
		for line := range strings.Lines(string(mappings)) {
			numbers, path, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " /")
			if path = "/" + path; strings.Contains(numbers, permission) && isFile(path) {
				paths = append(paths, path)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// openForWriting returns the files that a process or its descendants have open for
// writing alone. Inputs are sometimes opened for both.
func openForWriting(pid int) map[string]bool { return openWith(pid, 0o200) }

func openWith(pid int, access os.FileMode) map[string]bool {
	paths := map[string]bool{}
	for _, dir := range descendants(pid) {
		links, _ := filepath.Glob(dir + "/fd/*")
		for _, link := range links {
			if info, err := os.Lstat(link); err == nil && info.Mode()&0o600 == access {
				path, _ := os.Readlink(link)
				paths[path] = true
			}
		}
	}
	return paths
}
