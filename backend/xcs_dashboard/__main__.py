from xcs_dashboard.cli import app

app(prog_name="xcs-dashboard")
