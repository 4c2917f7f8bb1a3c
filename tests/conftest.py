from importlib.util import find_spec

if find_spec("hypothesis"):  # Pyodide has none
    from hypothesis import HealthCheck, settings

    # The same examples on every run, and no verdict that depends on how busy the machine is.
    settings.register_profile(
        "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
    )
    settings.load_profile("seeded")
