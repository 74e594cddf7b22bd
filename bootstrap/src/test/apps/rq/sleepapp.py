import os
import time

from rq import get_current_job


def sleep_job(seconds, enqueued):
    started = time.time()
    if os.environ.get("JOB_LOG"):
        with open(os.environ["JOB_LOG"] + ".started", "a") as log:
            log.write(os.environ.get("AUTOSCALE_WORKER_ID", "") + "\n")
    time.sleep(abs(seconds))
    while os.path.exists(os.environ.get("JOB_LOG", "") + ".hold"):
        time.sleep(0.1)
    if seconds < 0:
        raise RuntimeError("asked to fail")
    if os.environ.get("JOB_LOG"):
        with open(os.environ["JOB_LOG"], "a") as log:
            log.write(f"{get_current_job().id} {enqueued:.3f} {started:.3f} {time.time():.3f}\n")
