#include "client/script/machine.h"

bool ng_machine_advance(ng_machine *machine, ng_time now)
{
    machine->gained += (double)(now - machine->seen_at) * machine->faults.drift_percent / 100;
    machine->seen_at = now;
    machine->clock = now + (ng_time)machine->gained;
    if (machine->faults.frames_per_second == 0)
        return true;
    if (now < machine->next_frame)
        return false;
    const ng_time frame = (ng_time)((double)NG_SECOND / machine->faults.frames_per_second);
    machine->next_frame = (now - machine->next_frame < frame ? machine->next_frame : now) + frame;
    return true;
}
