"""Each seat's time. A clock is a value, and is told what time it is. All is in milliseconds."""

from typing import NamedTuple

Outage = tuple[int, ...]  # the arguments of `Clock.after_outage`


class Clock(NamedTuple):
    times: tuple[int, ...]  # by seat: its deadline if it is running, and else its time left
    running: tuple[int, ...] = ()
    paused: bool = False

    @property
    def deadline(self) -> int | None:
        """The next moment at which a seat runs out."""
        return min([self.times[seat] for seat in self.running], default=None)

    def deadline_of(self, seat: int) -> int | None:
        return self.times[seat] if seat in self.running else None

    def time_left(self, seat: int, now: int) -> int:
        return max(0, self.times[seat] - now) if seat in self.running else self.times[seat]

    def first_to_run_out(self, now: int) -> tuple[int, ...]:
        """The seats that share the earliest deadline, if it has passed."""
        deadline = self.deadline
        if deadline is None or now < deadline:
            return ()
        return tuple(seat for seat in self.running if self.times[seat] == deadline)

    def run_for(self, seats: tuple[int, ...], now: int) -> "Clock":
        """From now on only these seats' time runs, and nobody's during a pause."""
        running = () if self.paused else seats
        if running == self.running:
            return self
        times = list(self.times)
        for seat in set(running) ^ set(self.running):
            times[seat] = self.time_left(seat, now) + (now if seat in running else 0)
        return Clock(tuple(times), running, self.paused)

    def with_time_left(self, seat: int, left: int, now: int) -> "Clock":
        time = left + (now if seat in self.running else 0)
        return self._replace(times=(*self.times[:seat], time, *self.times[seat + 1 :]))

    def with_more_time(self, seat: int, more: int, now: int) -> "Clock":
        return self.with_time_left(seat, self.time_left(seat, now) + more, now)

    def after_outage(self, start: int, end: int, grace: int | None = None) -> "Clock":
        """Each seat whose time was running, and had not run out, gets the whole outage back.

        A stored outage may have a `grace`: its seats were left that long after it, and no longer.
        """
        times = list(self.times)
        for seat in self.running:
            deadline, put_off = times[seat], times[seat] + end - start
            if grace is not None:
                put_off = (
                    end + grace if deadline <= end else max(deadline, min(put_off, end + grace))
                )
            if deadline >= start:
                times[seat] = put_off
        return self._replace(times=tuple(times))

    def set_back(self, wrong_now: int, now: int) -> "Clock":
        """Mends the deadlines that were set by a machine whose time was ahead."""
        times = [
            time - wrong_now + now if seat in self.running and time > wrong_now else time
            for seat, time in enumerate(self.times)
        ]
        return self._replace(times=tuple(times))
