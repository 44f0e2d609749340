//go:build bench

package bench

import (
	"os"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"github.com/stretchr/testify/require"
)

// tick is the unit of the CPU times in /proc.
const tick = 10 * time.Millisecond

// cpuTimes are user and system time together.
type cpuTimes struct{ program, postgres, load, machine time.Duration }

type measurement struct {
	traffic
	elapsed time.Duration
	cpu     cpuTimes
	// peak is the program's resident memory, mapped the part of it that is files, and disk a record's share of the schema, in bytes.
	peak, mapped, disk float64
}

func (m measurement) rate() float64 { return float64(m.items) / m.elapsed.Seconds() }

// each returns the microseconds of d for one item.
func (m measurement) each(d time.Duration) float64 { return d.Seconds() * 1e6 / float64(m.items) }

// startClock returns a function that gives the time and CPU time used since.
// postgres is the postmaster's process id, or 0.
func startClock(t *testing.T, postgres int, program func() time.Duration) (stop func() measurement) {
	read := func() cpuTimes {
		return cpuTimes{program(), familyCPU(t, postgres), processCPU(t, os.Getpid()), machineCPU(t)}
	}
	before, start := read(), time.Now()
	return func() measurement {
		elapsed, now := time.Since(start), read()
		return measurement{elapsed: elapsed, cpu: cpuTimes{
			now.program - before.program, now.postgres - before.postgres, now.load - before.load, now.machine - before.machine,
		}}
	}
}

func processStat(t *testing.T, pid int) procfs.ProcStat {
	process, err := procfs.NewProc(pid)
	require.NoError(t, err)
	stat, err := process.Stat()
	require.NoError(t, err)
	return stat
}

func processCPU(t *testing.T, pid int) time.Duration {
	stat := processStat(t, pid)
	return time.Duration(stat.UTime+stat.STime) * tick
}

// familyCPU covers a process and its children, living or ended.
func familyCPU(t *testing.T, parent int) time.Duration {
	if parent == 0 {
		return 0
	}
	ended := func() int {
		stat := processStat(t, parent)
		return stat.CUTime + stat.CSTime
	}
	for {
		before := ended()
		processes, err := procfs.AllProcs()
		require.NoError(t, err)
		living := 0
		for _, process := range processes {
			if stat, err := process.Stat(); err == nil && (stat.PID == parent || stat.PPID == parent) {
				living += int(stat.UTime + stat.STime)
			}
		}
		// A child that ended during the scan may have been missed.
		if ended() == before {
			return time.Duration(living+before) * tick
		}
	}
}

func machineCPU(t *testing.T) time.Duration {
	fs, err := procfs.NewDefaultFS()
	require.NoError(t, err)
	stat, err := fs.Stat()
	require.NoError(t, err)
	c := stat.CPUTotal
	return time.Duration((c.User + c.Nice + c.System + c.IRQ + c.SoftIRQ + c.Steal) * float64(time.Second))
}

// memory returns zeros for a process that has ended.
func memory(pid int) (peak, mapped float64) {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0, 0
	}
	status, _ := process.NewStatus()
	return float64(status.VmHWM), float64(status.RssFile)
}
