// The calls, decorators and base classes that do nothing but give a value.
import { namesUnder, type PureNames } from "../../refactor/move-symbol/purity.ts";

const isPureGlobal = namesUnder(`
	abs all any bool bytearray bytes callable chr classmethod complex dict divmod enumerate filter float format frozenset
	getattr hasattr hash hex id int isinstance issubclass iter len list map max min object ord pow property range repr
	reversed round set slice sorted staticmethod str sum super tuple type zip`);

const isPureImport = namesUnder(`
	abc argparse.ArgumentParser ast base64 collections contextlib contextvars.ContextVar copy dataclasses datetime decimal.Decimal
	enum fractions functools hashlib inspect io.BytesIO io.StringIO ipaddress itertools json.JSONDecoder json.JSONEncoder json.dumps json.loads
	logging.Filter logging.Formatter logging.Handler logging.getLogger math numbers operator os.environ.get os.getenv os.path
	pathlib platform queue re string struct sys.platform textwrap threading.Event threading.Lock threading.RLock threading.Thread
	threading.local types typing typing_extensions unittest.TestCase urllib.parse uuid weakref zoneinfo
	attr attrs click.argument click.command click.group click.option fastapi.APIRouter fastapi.Depends fastapi.Query flask.Blueprint
	django.forms django.utils.functional django.utils.translation.gettext_lazy django.views
	pydantic pytest.fixture pytest.mark pytest.param structlog.get_logger`);

export const pureNames: PureNames = {
	has: (name, isGlobal) =>
		isGlobal
			? isPureGlobal(name) || /^[A-Z]\w*(Error|Warning)$|^(Base)?Exception$|^Warning$/.test(name)
			: isPureImport(name),
	readers: new Set(
		`copy decode encode endswith format get getChild items join joinpath keys lower match replace resolve search split
		startswith strip sub union upper values`.split(/\s+/),
	),
};
